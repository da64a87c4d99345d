//===- Archive.cpp - Reading APKs and jars --------------------------------===//

#include "Reading.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <zip.h>

using namespace dexmlir;
using namespace dexmlir::dex;
using llvm::MemoryBuffer;

namespace {
struct Entry {
  StringRef name;
  uint64_t index;
  uint64_t size;
};

class Archive {
public:
  static Expected<Archive> open(const MemoryBuffer &buffer);

  /// The files, sorted by name. Of several with one name, only the first.
  Expected<std::vector<Entry>> list() const;
  Expected<std::shared_ptr<MemoryBuffer>> unpack(const Entry &entry) const;

private:
  Archive(zip_t *zip, StringRef name) : zip(zip, zip_discard), name(name) {}

  std::unique_ptr<zip_t, void (*)(zip_t *)> zip;
  StringRef name;
};
} // namespace

Expected<Archive> Archive::open(const MemoryBuffer &buffer) {
  StringRef name = buffer.getBufferIdentifier();
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t *source = zip_source_buffer_create(
      buffer.getBufferStart(), buffer.getBufferSize(), /*freep=*/0, &error);
  if (source)
    if (zip_t *zip = zip_open_from_source(source, ZIP_RDONLY, &error))
      return Archive(zip, name);
  Error result = makeError(name, Twine("truncated or corrupt archive: ") +
                                     zip_error_strerror(&error));
  zip_source_free(source);
  zip_error_fini(&error);
  return result;
}

Expected<std::vector<Entry>> Archive::list() const {
  std::vector<Entry> entries;
  uint64_t count = zip_get_num_entries(zip.get(), 0);
  for (uint64_t index = 0; index < count; ++index) {
    zip_stat_t status;
    if (zip_stat_index(zip.get(), index, ZIP_FL_ENC_RAW, &status))
      return makeError(name,
                       Twine("corrupt archive: ") + zip_strerror(zip.get()));
    if (!StringRef(status.name).ends_with('/'))
      entries.push_back({status.name, index, status.size});
  }
  llvm::sort(entries, [](const Entry &first, const Entry &second) {
    return std::tie(first.name, first.index) <
           std::tie(second.name, second.index);
  });
  auto repeats = std::ranges::unique(entries, std::equal_to(), &Entry::name);
  entries.erase(repeats.begin(), repeats.end());
  return entries;
}

Expected<std::shared_ptr<MemoryBuffer>>
Archive::unpack(const Entry &entry) const {
  std::string path = (name + "!" + entry.name).str();
  auto fail = [&](const char *cause) {
    return makeError(path, Twine("cannot unpack: ") + cause);
  };
  std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(
      zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
  if (!file)
    return fail(zip_strerror(zip.get()));
  auto buffer =
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(entry.size, path);
  if (!buffer)
    return fail("out of memory");

  // Only a read past the end makes libzip compare the CRC.
  char extra;
  int64_t size = zip_fread(file.get(), buffer->getBufferStart(), entry.size);
  int64_t excess = size < 0 ? size : zip_fread(file.get(), &extra, 1);
  if (excess < 0)
    return fail(zip_file_strerror(file.get()));
  if (excess || uint64_t(size) != entry.size)
    return fail("its size is not the one stated");
  return std::shared_ptr<MemoryBuffer>(std::move(buffer));
}

/// 1 for `classes.dex`, N for `classesN.dex`, and zero for other names.
static unsigned getDexNumber(StringRef name) {
  if (!name.consume_front("classes") || !name.consume_back(".dex"))
    return 0;
  if (name.empty())
    return 1;
  unsigned number;
  bool isNumber = name.front() != '0' && !name.getAsInteger(10, number);
  return isNumber && number > 1 ? number : 0;
}

/// A line that starts with a space continues the one before, and an empty line
/// ends the main section.
static std::string findMainClass(StringRef manifest) {
  std::optional<std::string> value;
  while (!manifest.empty()) {
    StringRef line = manifest.take_front(manifest.find_first_of("\r\n"));
    manifest = manifest.drop_front(line.size());
    manifest = manifest.substr(manifest.starts_with("\r\n") ? 2 : 1);
    if (value && line.consume_front(" "))
      *value += line;
    else if (value || line.empty())
      break;
    else if (line.consume_front_insensitive("Main-Class:"))
      value = line;
  }
  return StringRef(value.value_or("")).trim().str();
}

Error dex::readArchive(const MemoryBuffer &buffer, OpenOptions options,
                       Container &container) {
  StringRef name = buffer.getBufferIdentifier();
  Expected<Archive> archive = Archive::open(buffer);
  if (!archive)
    return archive.takeError();
  Expected<std::vector<Entry>> entries = archive->list();
  if (!entries)
    return entries.takeError();

  auto isClassFile = [](const Entry &entry) {
    return entry.name.ends_with(".class");
  };
  auto isManifest = [](const Entry &entry) {
    return entry.name.equals_insensitive("META-INF/MANIFEST.MF");
  };
  std::map<unsigned, Entry> dexEntries;
  std::vector<Entry> otherEntries;
  uint64_t totalSize = 0;
  for (const Entry &entry : *entries) {
    if (unsigned number = getDexNumber(entry.name))
      dexEntries[number] = entry;
    else if (isManifest(entry) ||
             (options.readResources && !isClassFile(entry)))
      otherEntries.push_back(entry);
    else
      continue;
    totalSize = llvm::SaturatingAdd(totalSize, entry.size);
  }
  if (dexEntries.empty()) {
    container.needsConversion = llvm::any_of(*entries, isClassFile);
    if (container.needsConversion && !options.refuseClassFiles)
      return Error::success();
    if (container.needsConversion)
      return makeError(name, "the jar holds Java class files, not dex; dexc "
                             "converts them");
    if (options.requireDex)
      return makeError(name, "the archive has no classes.dex");
  }
  if (totalSize > kMaxUnpackedSize)
    return makeError(name, "it unpacks to " + Twine(totalSize) +
                               " bytes, which is over the limit of 1 GiB");

  for (const Entry &entry : llvm::make_second_range(dexEntries)) {
    auto contents = archive->unpack(entry);
    if (!contents)
      return contents.takeError();
    if (Error error = readDex(std::move(*contents), options, container))
      return error;
  }
  for (const Entry &entry : otherEntries) {
    auto contents = archive->unpack(entry);
    if (!contents)
      return contents.takeError();
    if (isManifest(entry))
      container.mainClass = findMainClass((*contents)->getBuffer());
    if (options.readResources)
      container.resources.push_back({entry.name.str(), std::move(*contents)});
  }
  return Error::success();
}
