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
#include "dexmlir/Dialect/HGraph/IR/OpPool.h"
#include "dexmlir/Driver/Debugging.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Pipelines.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/Progress.h"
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
static constexpr size_t kUnitsInFlight = 500;
/// A smaller program is done before anyone could read how far it is.
static constexpr size_t kMethodsForProgress = 5000;
static constexpr unsigned kMostFailures = 10;
static constexpr unsigned kStackSize = 8 << 20;

namespace {
struct Batch {
  ArrayRef<const Class *> classes;
  size_t numMethods;
  ArrayRef<const Method *> adopted = {};
  /// One for each method of each class, with no code if the input has none,
  /// and then one for each that is adopted.
  /// There may be more, left from an earlier batch.
  std::vector<CompiledMethod> methods = {};
  bool isCompiled = false;
};

/// Hands out batches, and writes them in order. Thread-safe.
class BatchQueue {
public:
  BatchQueue(Program &program, object::ObjectWriter &writer, bool isExcerpt);

  size_t size() const { return batches.size(); }
  void showProgress();
  /// Null at the end.
  Batch *take();
  void finish(Batch &batch);

  /// Whether only the code of the chosen methods is wanted.
  const bool isExcerpt;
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
  std::optional<Progress> progress;
};

/// What one thread keeps from method to method.
class Worker {
public:
  Worker(Program &program, Inspector &inspector, BatchQueue &queue,
         object::Format format, mlir::TimingScope &timing);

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
  void addWatched(const Method &method, CompiledMethod &result);
  void compileJobs();
  mlir::TimingScope time(StringRef activity);
  void forEachJob(function_ref<LogicalResult(Job &)> step);
  Phases &getPhases(Stage from);

  Program &program;
  Inspector &inspector;
  BatchQueue &queue;
  mlir::TimingScope &timing;
  /// Whether the user wants to see the present jobs.
  bool isWatched = !inspector.isSelective();
  OpPool pool;
  std::unique_ptr<Importer> importer;
  std::unique_ptr<target::CodeGenerator> generator;
  /// By `isWatched`, and the stage that they start from.
  Phases pipelines[2][unsigned(Stage::Allocated) + 1];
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

BatchQueue::BatchQueue(Program &program, object::ObjectWriter &writer,
                       bool isExcerpt)
    : isExcerpt(isExcerpt), program(program), writer(writer) {
  ArrayRef<const Class *> rest = program.getContents().classes;
  while (!rest.empty()) {
    size_t numClasses = 0, numMethods = 0;
    while (numClasses < rest.size() && numMethods < kMethodsInBatch)
      numMethods += rest[numClasses++]->methods.size();
    batches.push_back({rest.take_front(numClasses), numMethods});
    rest = rest.drop_front(numClasses);
  }
  for (ArrayRef adopted = program.getContents().adoptedMethods;
       !adopted.empty();) {
    size_t count = std::min(adopted.size(), kMethodsInBatch);
    batches.push_back({{}, count, adopted.take_front(count)});
    adopted = adopted.drop_front(count);
  }
}

void BatchQueue::showProgress() {
  size_t total = 0;
  for (const Batch &batch : batches)
    total += batch.numMethods;
  if (total >= kMethodsForProgress)
    progress.emplace("Compiling " + Twine(total) + " methods", total);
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

/// Keeps only storage of an ordinary size, or each entry would in time be as
/// large as the largest method.
static void trim(std::vector<CompiledMethod> &storage) {
  constexpr size_t kOrdinaryCodeSize = 512;
  storage.resize(std::min(storage.size(), 2 * kMethodsInBatch));
  for (CompiledMethod &method : storage)
    if (method.code.size() > kOrdinaryCodeSize)
      method = {};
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
    if (progress)
      progress->advance(due.numMethods);
    trim(due.methods);
    lock.lock();
    spareStorage.push_back(std::move(due.methods));
  }
  isWriting = false;
}

void BatchQueue::write(const Batch &batch) {
  const CompiledMethod *next = batch.methods.data();
  auto writeCode = [&](const Method &method) {
    if (const CompiledMethod &compiled = *next++; !compiled.code.empty())
      writer.addMethod(method, compiled);
  };
  for (const Class *definition : batch.classes) {
    if (!isExcerpt)
      writer.addClass(*definition, program.getVerifier().getError(definition),
                      program.getInitialState(definition));
    llvm::for_each(definition->methods, writeCode);
  }
  llvm::for_each(llvm::make_pointee_range(batch.adopted), writeCode);
}

Worker::Worker(Program &program, Inspector &inspector, BatchQueue &queue,
               object::Format format, mlir::TimingScope &timing)
    : program(program), inspector(inspector), queue(queue), timing(timing),
      pool(&program.getContext()),
      importer(program.createImporter(
          program.getContents().isCore ? Origin::Core : Origin::Input)),
      generator(program.getTarget().createCodeGenerator(
          /*keepListings=*/format == object::Format::Assembly)) {
  generator->mapsSource = program.getOptions().debugInfo;
}

Worker::Phases &Worker::getPhases(Stage from) {
  Phases &phases = pipelines[isWatched][unsigned(from)];
  const Options &options = program.getOptions();
  auto beginPhase = [&]() -> mlir::OpPassManager & {
    mlir::PassManager &phase = phases.emplace_back(
        &program.getContext(), MethodOp::getOperationName());
    phase.enableVerifier(options.verifyEach);
    if (isWatched) {
      (void)mlir::applyPassManagerCLOptions(phase);
      phase.enableTiming(timing);
      inspector.watch(phase);
    }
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

mlir::TimingScope Worker::time(StringRef activity) {
  return isWatched ? timing.nest(activity) : mlir::TimingScope();
}

void Worker::compileJobs() {
  mlir::TimingScope scope = time("Verify and import");
  forEachJob([&](Job &job) {
    if (!job.op)
      job.op = *(job.imported = importer->import(job.method));
    job.phases = &getPhases(job.op.getStage());
    return program.getOptions().verifyEach ? mlir::verify(job.op) : success();
  });
  scope.stop();

  size_t numPhases =
      std::ranges::max_element(pipelines[isWatched], {}, &Phases::size)->size();
  for (size_t index = 0; index < numPhases; ++index)
    forEachJob([&](Job &job) {
      return index < job.phases->size() ? (*job.phases)[index].run(job.op)
                                        : success();
    });

  if (isWatched)
    forEachJob([&](Job &job) { return inspector.drawResult(job.op); });

  scope = time("Generate code");
  forEachJob([&](Job &job) { return generator->compile(job.op, *job.result); });
  for (Job &job : jobs)
    discard(std::move(job.imported));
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

/// Compiles the method alone, so that all that is shown is about it.
void Worker::addWatched(const Method &method, CompiledMethod &result) {
  compileJobs();
  inspector.setFocused(isWatched = true);
  add(method, result);
  compileJobs();
  inspector.setFocused(isWatched = false);
}

void Worker::run() {
  while (Batch *batch = queue.take()) {
    if (batch->methods.size() < batch->numMethods)
      batch->methods.resize(batch->numMethods);
    CompiledMethod *result = batch->methods.data();
    auto take = [&](const Method &method) {
      if (inspector.isSelective() && method.hasCode() &&
          inspector.isChosen(method))
        addWatched(method, *result++);
      else if (queue.isExcerpt)
        result++->clear();
      else
        add(method, *result++);
    };
    for (const Class *definition : batch->classes)
      llvm::for_each(definition->methods, take);
    llvm::for_each(llvm::make_pointee_range(batch->adopted), take);
    compileJobs();
    mlir::TimingScope scope = time("Write the object");
    queue.finish(*batch);
  }
}

static unsigned getNumThreads(const Options &options) {
  if (options.passLimit || options.inspection.needsOrder())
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

static Error compileClasses(Program &program, Inspector &inspector,
                            object::ObjectWriter &writer, object::Format format,
                            bool isExcerpt, mlir::TimingScope &timing) {
  const Options &options = program.getOptions();
  std::optional<PassLimit> limit;
  if (options.passLimit)
    limit.emplace(program.getContext(), *options.passLimit);
  BatchQueue queue(program, writer, isExcerpt);
  if (!options.inspection.needsOrder())
    queue.showProgress();
  mlir::ScopedDiagnosticHandler makeWay(&program.getContext(),
                                        [](mlir::Diagnostic &) {
                                          Progress::erase();
                                          return failure();
                                        });

  auto work = [&] { Worker(program, inspector, queue, format, timing).run(); };
  std::vector<llvm::thread> helpers;
  size_t numThreads = std::min<size_t>(getNumThreads(options), queue.size());
  while (helpers.size() + 1 < numThreads)
    helpers.emplace_back(std::optional(kStackSize), work);
  work();
  for (llvm::thread &helper : helpers)
    helper.join();
  return queue.numFailures ? llvm::make_error<ReportedError>()
                           : Error::success();
}

Error dexmlir::compile(Program &program, Inspector &inspector,
                       object::Format format, llvm::raw_pwrite_stream &stream) {
  mlir::DefaultTimingManager timingManager;
  mlir::applyDefaultTimingManagerCLOptions(timingManager);
  mlir::TimingScope timing = timingManager.getRootScope();
  inspector.listenForRemarks(program.getContext());

  object::ObjectWriter writer(program.getClassTable(), program.getContents(),
                              program.getTarget(),
                              {format, program.getOptions().debugInfo}, stream);
  bool isExcerpt =
      format == object::Format::Assembly && inspector.isSelective();
  if (Error error =
          compileClasses(program, inspector, writer, format, isExcerpt, timing))
    return error;

  mlir::TimingScope scope = timing.nest("Finish the object");
  program.reportClasses();
  return isExcerpt ? Error::success() : writer.finish();
}
