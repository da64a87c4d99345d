//===- ObjectWriter.cpp - Compiled classes as an ELF object ---------------===//

#include "dexmlir/Object/ObjectWriter.h"

#include "CodeSection.h"
#include "DebugInfo.h"
#include "ImageBuilder.h"
#include "Output.h"
#include "SymbolNames.h"
#include "dexmlir/ABI/Linking.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/TargetRegistry.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::ELF;

static Counter numCodeBytes("object", "bytes of code");

struct ObjectWriter::Impl {
  Impl(ClassTable &table, const Contents &contents,
       const target::Target &target, WriterOptions options,
       llvm::raw_pwrite_stream &stream);

  const target::Target &target;
  llvm::MCContext context;
  std::unique_ptr<llvm::MCObjectFileInfo> sections;
  std::unique_ptr<Output> output;
  std::optional<CodeSection> code;
  std::optional<ImageBuilder> image;
  std::optional<DebugInfo> debugInfo;
  bool callsC = false;
};

ObjectWriter::Impl::Impl(ClassTable &table, const Contents &contents,
                         const target::Target &target, WriterOptions options,
                         llvm::raw_pwrite_stream &stream)
    : target(target),
      context(target.getTriple(), &target.getAsmInfo(),
              &target.getRegisterInfo(), &target.getSubtargetInfo(), nullptr,
              &target.getOptions()),
      sections(target.getLLVMTarget().createMCObjectFileInfo(context, false)) {
  context.setObjectFileInfo(sections.get());
  context.setCompilationDir("");
  bool isText = options.format == Format::Assembly;
  context.setUseNamesOnTempLabels(isText);
  output = isText ? createAssemblyOutput(context, target, stream)
                  : createElfOutput(context, target, stream);

  llvm::MCStreamer &streamer = output->getStreamer();
  streamer.switchSection(sections->getTextSection());
  code.emplace(target, *output);
  size_t numMethods = 0;
  for (const Class *definition : contents.classes)
    numMethods += definition->methods.size();
  output->reserve(numMethods);
  image.emplace(table, contents, streamer);
  if (options.debugInfo)
    debugInfo.emplace(target, *output, code->getBegin());
}

void Output::emitLabel(llvm::MCSymbol *symbol, uint32_t size) {
  const llvm::MCExpr *&expression = sizes[size];
  if (!expression)
    expression = llvm::MCConstantExpr::create(size, streamer->getContext());
  streamer->emitELFSize(symbol, expression);
  streamer->emitLabel(symbol);
}

void Output::emitLabel(const Blob::Label &label) {
  streamer->emitSymbolAttribute(label.symbol, llvm::MCSA_ELF_TypeObject);
  emitLabel(label.symbol, label.size);
}

ObjectWriter::ObjectWriter(ClassTable &table, const Contents &contents,
                           const target::Target &target, WriterOptions options,
                           llvm::raw_pwrite_stream &stream)
    : impl(std::make_unique<Impl>(table, contents, target, options, stream)) {}

ObjectWriter::~ObjectWriter() = default;

void ObjectWriter::addClass(const Class &definition, StringRef verifyError,
                            const InitialState *state) {
  impl->image->addClass(definition, verifyError, state);
}

void ObjectWriter::addMethod(const Method &method,
                             const target::CompiledMethod &compiled) {
  impl->callsC |= method.isNative() && method.parent->origin != Origin::Core;
  impl->code->addMethod(method, compiled, *impl->image,
                        impl->debugInfo ? &*impl->debugInfo : nullptr);
}

Error ObjectWriter::finish() {
  llvm::MCContext &context = impl->context;
  Output &output = *impl->output;
  uint64_t codeSize = impl->code->getSize();
  numCodeBytes += codeSize;

  Blob metadata = impl->image->finish({impl->code->getBegin()}, codeSize,
                                      impl->target.getCpuLevel());
  if (std::max<uint64_t>(metadata.bytes.size(), codeSize) >= Blob::kMaxSize)
    return llvm::createStringError(
        "the object's code or data is over the limit of 1 GiB");
  Blob listEntry;
  listEntry.refer(Record<uint32_t>::allocate(listEntry).getOffset(),
                  impl->image->getImageAddress());
  impl->image.reset();
  impl->code.reset();

  output.emitData(impl->sections->getDataSection(), std::move(metadata));
  output.emitData(context.getELFSection(DEXMLIR_SPELL(DEXMLIR_IMAGE_SECTION),
                                        SHT_PROGBITS,
                                        SHF_ALLOC | SHF_GNU_RETAIN),
                  std::move(listEntry));
  if (impl->debugInfo)
    impl->debugInfo->finish(codeSize);
  if (impl->callsC)
    output.getStreamer().switchSection(
        context.getELFSection(abi::kJniSection, SHT_PROGBITS, SHF_EXCLUDE));
  output.getStreamer().switchSection(
      context.getELFSection(".note.GNU-stack", SHT_PROGBITS, 0));
  output.finish();
  if (context.hadError())
    return llvm::createStringError("LLVM could not write the object");
  return Error::success();
}
