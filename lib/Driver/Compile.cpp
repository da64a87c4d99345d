//===- Compile.cpp - Compiles a program on all cores ----------------------===//
//
// Each thread takes a batch of classes, and brings a few methods at a time from
// import to bytes. They pass through each phase together, since the compiler's
// own code is larger than the processor's caches. Batches go to the object in
// their order, written by whichever thread finishes the one that is due, while
// the others go on compiling.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Driver/Debugging.h"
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

#include <deque>
#include <mutex>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using target::CompiledMethod;

static constexpr size_t kMethodsInBatch = 64;
/// The dex code units whose IR a thread holds at once, unless one method has
/// more.
static constexpr size_t kUnitsInFlight = 2000;
static constexpr unsigned kMostFailures = 10;
static constexpr unsigned kStackSize = 8 << 20;

namespace {
struct Batch {
  ArrayRef<const Class *> classes;
  size_t numMethods;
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
  Worker(Program &program, BatchQueue &queue, object::Format format,
         mlir::TimingScope &timing);

  void run();

private:
  using Phases = std::deque<mlir::PassManager>;

  /// A method on its way.
  struct Job {
    const Method *method;
    CompiledMethod *result;
    MethodOp op;
    mlir::OwningOpRef<MethodOp> imported = {};
    Phases *phases = nullptr;
    bool hasFailed = false;
  };

  void add(const Method &method, CompiledMethod &result);
  void compileJobs();
  void forEachJob(function_ref<LogicalResult(Job &)> step);
  Phases &getPhases(Stage from);

  Program &program;
  BatchQueue &queue;
  mlir::TimingScope &timing;
  std::unique_ptr<Importer> importer;
  std::unique_ptr<target::CodeGenerator> generator;
  Phases pipelines[unsigned(Stage::Allocated) + 1];
  std::vector<Job> jobs;
  /// In dex code units.
  size_t jobsSize = 0;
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
    batches.push_back({rest.take_front(numClasses), numMethods});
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
    writer.addClass(*definition, program.getVerifier().getError(definition),
                    program.getInitialState(definition));
    for (const Method &method : definition->methods)
      if (const CompiledMethod &compiled = *next++; !compiled.code.empty())
        writer.addMethod(method, compiled);
  }
}

Worker::Worker(Program &program, BatchQueue &queue, object::Format format,
               mlir::TimingScope &timing)
    : program(program), queue(queue), timing(timing),
      importer(program.createImporter(
          program.getContents().isCore ? Origin::Core : Origin::Input)),
      generator(program.getTarget().createCodeGenerator(
          /*keepListings=*/format == object::Format::Assembly)) {}

Worker::Phases &Worker::getPhases(Stage from) {
  Phases &phases = pipelines[unsigned(from)];
  const Options &options = program.getOptions();
  auto beginPhase = [&]() -> mlir::OpPassManager & {
    mlir::PassManager &phase = phases.emplace_back(
        &program.getContext(), MethodOp::getOperationName());
    phase.enableVerifier(options.verifyEach);
    (void)mlir::applyPassManagerCLOptions(phase);
    phase.enableTiming(timing);
    return phase;
  };
  if (phases.empty())
    buildPipeline(beginPhase, program.getTarget(), options.pipeline, from);
  return phases;
}

void Worker::forEachJob(function_ref<LogicalResult(Job &)> step) {
  for (Job &job : jobs) {
    CrashNote note(*job.method);
    if (job.hasFailed || succeeded(step(job)))
      continue;
    reportError("cannot compile " + dex::toUTF8(job.method->str()));
    job.hasFailed = true;
    ++queue.numFailures;
  }
}

void Worker::compileJobs() {
  mlir::TimingScope scope = timing.nest("Verify and import");
  forEachJob([&](Job &job) {
    if (!job.op)
      job.op = *(job.imported = importer->import(job.method));
    job.phases = &getPhases(job.op.getStage());
    return program.getOptions().verifyEach ? mlir::verify(job.op) : success();
  });
  scope.stop();

  size_t numPhases =
      std::ranges::max_element(pipelines, {}, &Phases::size)->size();
  for (size_t index = 0; index < numPhases; ++index)
    forEachJob([&](Job &job) {
      return index < job.phases->size() ? (*job.phases)[index].run(job.op)
                                        : success();
    });

  scope = timing.nest("Generate code");
  forEachJob([&](Job &job) { return generator->compile(job.op, *job.result); });
  jobs.clear();
  jobsSize = 0;
}

void Worker::add(const Method &method, CompiledMethod &result) {
  if (!method.hasCode())
    return generator->compileThunk(&method, result);
  MethodOp op = program.findOp(&method);
  if (!op && !method.codeOffset)
    return result.clear();
  jobs.push_back({&method, &result, op});
  if (method.codeOffset)
    jobsSize +=
        dex::CodeItem(*method.parent->dexFile, method.codeOffset).numUnits;
  if (jobsSize >= kUnitsInFlight)
    compileJobs();
}

void Worker::run() {
  while (Batch *batch = queue.take()) {
    if (batch->methods.size() < batch->numMethods)
      batch->methods.resize(batch->numMethods);
    CompiledMethod *result = batch->methods.data();
    for (const Class *definition : batch->classes)
      for (const Method &method : definition->methods)
        add(method, *result++);
    compileJobs();
    mlir::TimingScope scope = timing.nest("Write the object");
    queue.finish(*batch);
  }
}

/// MLIR's printing and timing of passes expect one pass manager, and a limit
/// on passes needs one order.
static unsigned getNumThreads(const Options &options) {
  if (options.passLimit)
    return 1;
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
  std::optional<PassLimit> limit;
  if (options.passLimit)
    limit.emplace(program.getContext(), *options.passLimit);
  BatchQueue queue(program, writer);
  auto work = [&] { Worker(program, queue, format, timing).run(); };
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
