//===- Depfile.cpp - Tells a build system what was read -------------------===//

#include "dexmlir/Driver/Depfile.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Driver/Program.h"

using namespace dexmlir;

static Error appendPath(std::string &rule, StringRef path) {
  // Make and Ninja have no escapes for these that they agree on.
  if (path.find_first_of("\n\r\t\\;|*") != StringRef::npos)
    return llvm::createStringError("a depfile cannot name " + path);
  for (char letter : path) {
    if (letter == ' ' || letter == '#' || letter == ':')
      rule += '\\';
    else if (letter == '$')
      rule += '$';
    rule += letter;
  }
  return Error::success();
}

Expected<std::string>
dexmlir::describeDependencies(const Program &program,
                              ArrayRef<std::string> inputs, StringRef output) {
  SmallVector<StringRef> paths(inputs);
  llvm::erase(paths, "-");
  llvm::append_range(paths, program.getOptions().classPath);
  llvm::append_range(paths, program.getOptions().plugins);
  llvm::append_range(paths, program.getOptions().profiles);
  llvm::append_range(paths, program.getOptions().profiles);
  if (!program.getContents().isCore)
    for (const DexCache *cache : program.getClassTable().getDexFiles())
      if (cache->getOrigin() == Origin::Core)
        paths.push_back(cache->getFile().getName());

  std::string rule;
  if (Error error = appendPath(rule, output))
    return error;
  rule += ':';
  for (StringRef path : paths) {
    rule += " \\\n  ";
    if (Error error = appendPath(rule, path))
      return error;
  }
  return rule + '\n';
}
