//===- Container.h - Opening dex files, APKs and jars -----------*- C++ -*-===//

#ifndef DEXMLIR_DEX_CONTAINER_H
#define DEXMLIR_DEX_CONTAINER_H

#include "dexmlir/Dex/DexFile.h"

#include <vector>

namespace dexmlir::dex {

/// The most that one archive may unpack to: its dex, manifest and, if they are
/// asked for, resources.
inline constexpr uint64_t kMaxUnpackedSize = uint64_t(1) << 30;
inline constexpr unsigned kMaxDexInContainer = 1000;

/// A file of an archive that is neither dex nor a class file.
struct Resource {
  std::string name;
  std::shared_ptr<llvm::MemoryBuffer> contents;
};

/// What one input file holds.
struct Container {
  /// `classes.dex`, `classes2.dex` and so on, each dex of a 041 file in turn.
  std::vector<std::unique_ptr<const DexFile>> dexFiles;
  /// The manifest's Main-Class, such as `com.example.Main`; or empty.
  std::string mainClass;
  /// Sorted by name.
  std::vector<Resource> resources;
  /// A jar of class files, of which nothing was read.
  bool needsConversion = false;
};

struct OpenOptions {
  /// Check no more than the headers, so that the rest is read only on demand.
  bool trusted = false;
  bool readResources = false;
  /// Refuse an archive that has only resources.
  bool requireDex = true;
  /// Refuse a jar of class files, and do not just set `needsConversion`.
  bool refuseClassFiles = true;
};

/// Whether a file that starts with `bytes` is meant as dex or as an archive.
bool isContainer(StringRef bytes);

/// Opens a dex, APK or jar. An error names the file and the cause.
Expected<Container> openContainer(StringRef path, OpenOptions options = {});
/// The same from memory, under the buffer's name.
Expected<Container> openContainer(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                  OpenOptions options = {});

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_CONTAINER_H
