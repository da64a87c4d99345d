//===- Compile.cpp - Compiles a program on all cores ----------------------===//
//
// Each thread takes a batch of classes, and brings one method at a time from
// import to bytes. Batches go to the object in their order, written by
// whichever thread finishes the one that is due, while the others go on
// compiling.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dex/Names.h"
#include "dexmlir/Driver/Pipelines.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/Toolchain.h"
#include "dexmlir/Import/Importer.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <mutex>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using target::CompiledMethod;

/// Enough to make locking rare, and few enough to stay in the cache.
static constexpr size_t kMethodsInBatch = 32;
static constexpr unsigned kMostFailures = 10;
static constexpr unsigned kStackSize = 8 << 20;

namespace {
struct Batch {
  ArrayRef<const Class *> classes;
  /// One for each method of each class, with no code if the input has none.
  /// There may be more, left from an earlier batch.
  std::vector<CompiledMethod> methods = {};
  bool isCompiled = false;
};

/// Hands out batches, and writes them in order. Thread-safe.
class BatchQueue {
public:
  BatchQueue(Program &program, object::ObjectWriter &writer);

  size_t size() const { return batches.size(); }
  /// Null at the end.
  Batch *take();
  void finish(Batch &batch);

  std::atomic<unsigned> numFailures = 0;

private:
  void write(const Batch &batch);

  Program &program;
  object::ObjectWriter &writer;
  std::mutex mutex;
  std::vector<Batch> batches;
  std::vector<std::vector<CompiledMethod>> spareStorage;
  size_t numTaken = 0, numWritten = 0;
  bool isWriting = false;
};

/// What one thread keeps from method to method.
class Worker {
public:
  Worker(Program &program, object::Format format, mlir::TimingScope &timing);

  void run(BatchQueue &queue);

private:
  LogicalResult compile(const Method &method, CompiledMethod &result);
  mlir::PassManager &getPipeline(Stage from);

  Program &program;
  mlir::TimingScope &timing;
  std::unique_ptr<Importer> importer;
  std::unique_ptr<target::CodeGenerator> generator;
  std::optional<mlir::PassManager> pipelines[unsigned(Stage::Allocated) + 1];
};

struct CrashNote final : llvm::PrettyStackTraceEntry {
  explicit CrashNote(const Method &method) : method(method) {}
  void print(raw_ostream &stream) const override {
    stream << "Compiling " << method.str() << '\n';
  }

  const Method &method;
};
} // namespace

BatchQueue::BatchQueue(Program &program, object::ObjectWriter &writer)
    : program(program), writer(writer) {
  ArrayRef<const Class *> rest = program.getContents().classes;
  while (!rest.empty()) {
    size_t numClasses = 0, numMethods = 0;
    while (numClasses < rest.size() && numMethods < kMethodsInBatch)
      numMethods += rest[numClasses++]->methods.size();
    batches.push_back({rest.take_front(numClasses)});
    rest = rest.drop_front(numClasses);
  }
}

Batch *BatchQueue::take() {
  std::lock_guard lock(mutex);
  if (numTaken == batches.size() || numFailures >= kMostFailures)
    return nullptr;
  Batch &batch = batches[numTaken++];
  if (!spareStorage.empty()) {
    batch.methods = std::move(spareStorage.back());
    spareStorage.pop_back();
  }
  return &batch;
}

void BatchQueue::finish(Batch &batch) {
  std::unique_lock lock(mutex);
  batch.isCompiled = true;
  if (std::exchange(isWriting, true))
    return;
  while (numWritten < batches.size() && batches[numWritten].isCompiled) {
    Batch &due = batches[numWritten++];
    lock.unlock();
    if (!numFailures)
      write(due);
    lock.lock();
    spareStorage.push_back(std::move(due.methods));
  }
  isWriting = false;
}

void BatchQueue::write(const Batch &batch) {
  const CompiledMethod *next = batch.methods.data();
  for (const Class *definition : batch.classes) {
    writer.addClass(*definition, program.getVerifier().getError(definition));
    for (const Method &method : definition->methods)
      if (const CompiledMethod &compiled = *next++; !compiled.code.empty())
        writer.addMethod(method, compiled);
  }
}

Worker::Worker(Program &program, object::Format format,
               mlir::TimingScope &timing)
    : program(program), timing(timing),
      importer(program.createImporter(
          program.getContents().isCore ? Origin::Core : Origin::Input)),
      generator(program.getTarget().createCodeGenerator(
          /*keepListings=*/format == object::Format::Assembly)) {}

mlir::PassManager &Worker::getPipeline(Stage from) {
  std::optional<mlir::PassManager> &pipeline = pipelines[unsigned(from)];
  if (!pipeline) {
    const Options &options = program.getOptions();
    pipeline.emplace(&program.getContext(), MethodOp::getOperationName());
    pipeline->enableVerifier(options.verifyEach);
    (void)mlir::applyPassManagerCLOptions(*pipeline);
    pipeline->enableTiming(timing);
    buildPipeline(*pipeline, program.getTarget(), options.pipeline, from);
  }
  return *pipeline;
}

LogicalResult Worker::compile(const Method &method, CompiledMethod &result) {
  if (!method.hasCode()) {
    generator->compileThunk(&method, result);
    return success();
  }
  CrashNote note(method);
  mlir::OwningOpRef<MethodOp> imported;
  if (method.codeOffset) {
    mlir::TimingScope scope = timing.nest("Verify and import");
    imported = importer->import(&method);
  }
  MethodOp op = imported ? *imported : program.findOp(&method);
  if (!op) {
    result.clear();
    return success();
  }
  if (program.getOptions().verifyEach && failed(mlir::verify(op)))
    return failure();
  if (failed(getPipeline(op.getStage()).run(op)))
    return failure();
  mlir::TimingScope scope = timing.nest("Generate code");
  return generator->compile(op, result);
}

void Worker::run(BatchQueue &queue) {
  while (Batch *batch = queue.take()) {
    size_t index = 0;
    for (const Class *definition : batch->classes) {
      for (const Method &method : definition->methods) {
        if (index == batch->methods.size())
          batch->methods.emplace_back();
        if (failed(compile(method, batch->methods[index++]))) {
          reportError("cannot compile " + dex::toUTF8(method.str()));
          ++queue.numFailures;
        }
      }
    }
    mlir::TimingScope scope = timing.nest("Write the object");
    queue.finish(*batch);
  }
}

/// MLIR's printing and timing of passes expect one pass manager.
static unsigned getNumThreads(const Options &options) {
  for (const auto &[name, option] : llvm::cl::getRegisteredOptions())
    if (name.starts_with("mlir-") && option->getNumOccurrences())
      return 1;
  return llvm::hardware_concurrency(options.threads).compute_thread_count();
}

std::unique_ptr<MLIRContext> dexmlir::createContext(const Options &options) {
  auto context =
      std::make_unique<MLIRContext>(MLIRContext::Threading::DISABLED);
  context->enableMultithreading(getNumThreads(options) > 1);
  context->getOrLoadDialect<HGraphDialect>();
  return context;
}

Error dexmlir::compile(Program &program, object::Format format,
                       llvm::raw_pwrite_stream &stream) {
  const Options &options = program.getOptions();
  mlir::DefaultTimingManager timingManager;
  mlir::applyDefaultTimingManagerCLOptions(timingManager);
  mlir::TimingScope timing = timingManager.getRootScope();

  object::ObjectWriter writer(program.getClassTable(), program.getContents(),
                              program.getTarget(), {format, options.lineTables},
                              stream);
  BatchQueue queue(program, writer);
  auto work = [&] { Worker(program, format, timing).run(queue); };
  std::vector<llvm::thread> helpers;
  size_t numThreads = std::min<size_t>(getNumThreads(options), queue.size());
  while (helpers.size() + 1 < numThreads)
    helpers.emplace_back(std::optional(kStackSize), work);
  work();
  for (llvm::thread &helper : helpers)
    helper.join();
  if (queue.numFailures)
    return llvm::make_error<ReportedError>();

  mlir::TimingScope scope = timing.nest("Finish the object");
  program.reportClasses();
  return writer.finish();
}
