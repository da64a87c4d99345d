//===- Options.cpp - Reading DEXRT_OPTIONS --------------------------------===//

#include "vm/Program.h"

#include <cctype>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>

using namespace dexrt;

/// A positive number with perhaps `k`, `m` or `g`.
static std::optional<size_t> parseSize(std::string_view text) {
  unsigned shift = 0;
  if (!text.empty())
    shift = 10 * (std::string_view("kmg").find(std::tolower(text.back())) + 1);
  if (shift)
    text.remove_suffix(1);
  size_t size = 0;
  const char *end = text.data() + text.size();
  if (std::from_chars(text.data(), end, size).ptr != end || !size ||
      size > SIZE_MAX >> shift)
    return std::nullopt;
  return size << shift;
}

const char *dexrt::parseOption(std::string_view option, Options &options) {
  static constexpr std::pair<std::string_view, size_t Options::*> sizes[] = {
      {"-Xmx", &Options::maxHeapSize},
      {"-Xms", &Options::initialHeapSize},
      {"-Xss", &Options::stackSize}};
  static constexpr std::pair<std::string_view, bool Options::*> flags[] = {
      {"-Xgc:stress", &Options::stressCollector},
      {"-Xgc:verify", &Options::verifyHeap},
      {"-verbose:gc", &Options::logCollections}};

  for (auto [prefix, member] : sizes) {
    if (option.starts_with(prefix)) {
      std::optional size = parseSize(option.substr(prefix.size()));
      options.*member = size.value_or(0);
      return size ? nullptr : "needs a size, such as 512k, 64m or 2g";
    }
  }
  for (auto [name, member] : flags) {
    if (option == name) {
      options.*member = true;
      return nullptr;
    }
  }
  if (!option.starts_with("-D") || option.size() == 2 || option[2] == '=')
    return "is not one of -Xmx<size>, -Xms<size>, -Xss<size>, -D<key>=<value>, "
           "-verbose:gc, -Xgc:stress and -Xgc:verify";
  options.properties.emplace_back(option.substr(2));
  return nullptr;
}

/// Takes a word, in which quotes of either kind protect spaces.
static std::string takeWord(const char *&text) {
  std::string word;
  for (char quote = 0; *text && (quote || !std::isspace(uint8_t(*text)));
       ++text) {
    if (*text == quote)
      quote = 0;
    else if (!quote && (*text == '"' || *text == '\''))
      quote = *text;
    else
      word += *text;
  }
  return word;
}

static Options readOptions() {
  Options options;
  for (const char *text = std::getenv("DEXRT_OPTIONS"); text && *text;) {
    if (std::isspace(uint8_t(*text))) {
      ++text;
      continue;
    }
    std::string option = takeWord(text);
    if (const char *problem = parseOption(option, options))
      refuseToStart("DEXRT_OPTIONS: '%s' %s", option.c_str(), problem);
  }
  if (options.maxHeapSize && options.initialHeapSize > options.maxHeapSize)
    refuseToStart("DEXRT_OPTIONS: -Xms is larger than -Xmx");
  return options;
}

static Options &getStorage() {
  [[clang::no_destroy]] static Options options = readOptions();
  return options;
}

const Options &dexrt::getOptions() { return getStorage(); }
void dexrt::setOptions(Options options) { getStorage() = std::move(options); }
