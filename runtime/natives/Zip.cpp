//===- Zip.cpp - The natives of java.util.zip, on zlib --------------------===//
//
// zlib works on arrays in place, so no collection starts during a call.
//
//===----------------------------------------------------------------------===//

#include "natives/Support.h"

#include <zlib.h>

using namespace dexrt;

namespace {
/// Bytes that Java passes as (array, offset, length) or as (address, length).
struct Bytes {
  Bytes(ByteArray *array, int32_t offset, int32_t size)
      : Bytes(addressOf(array->data() + offset), size) {}
  Bytes(int64_t address, int32_t size)
      : data(pointerTo<Bytef>(address)), size(size) {}

  Bytef *data;
  uInt size;
};

/// One call of inflate or deflate.
class Step {
public:
  Step(int64_t address, Bytes input, Bytes output)
      : stream(pointerTo<z_stream>(address)), input(input), output(output) {
    stream->next_in = input.data, stream->avail_in = input.size;
    stream->next_out = output.data, stream->avail_out = output.size;
  }

  int64_t inflate(Object *inflater) {
    static constinit KnownField<int32_t> inputConsumed(kInflater,
                                                       "inputConsumed"),
        outputConsumed(kInflater, "outputConsumed");
    int status = ::inflate(stream, Z_SYNC_FLUSH);
    if (status != Z_DATA_ERROR)
      return report(status, status == Z_NEED_DICT);
    inputConsumed.set(inflater, getConsumed());
    outputConsumed.set(inflater, getProduced());
    return throwNew("Ljava/util/zip/DataFormatException;", "%s", stream->msg);
  }

  /// `change` has a bit that asks for it, then the strategy and the level.
  int64_t deflate(int32_t flush, int32_t change) {
    if (!(change & 1))
      return report(::deflate(stream, flush), false);
    int status = deflateParams(stream, change >> 3, change >> 1 & 3);
    return report(status, status == Z_BUF_ERROR);
  }

  static constexpr char kInflater[] = "Ljava/util/zip/Inflater;";

private:
  uint64_t getConsumed() const { return input.size - stream->avail_in; }
  uint64_t getProduced() const { return output.size - stream->avail_out; }

  int64_t report(int status, bool needsAttention) const {
    if (status == Z_MEM_ERROR)
      return throwOutOfMemory("zlib");
    if (status < 0 && status != Z_BUF_ERROR)
      return throwNew("Ljava/lang/InternalError;", "%s", zError(status));
    return getConsumed() | getProduced() << 31 |
           uint64_t(status == Z_STREAM_END) << 62 |
           uint64_t(needsAttention) << 63;
  }

  z_stream *stream;
  Bytes input, output;
};

/// The natives for one way of passing the input and one of passing the output.
template <typename... In> struct From {
  template <typename... Out> struct To {
    static int64_t inflate(Object *self, int64_t stream, In... in, Out... out) {
      return Step(stream, {in...}, {out...}).inflate(self);
    }
    static int64_t deflate(Object *, int64_t stream, In... in, Out... out,
                           int32_t flush, int32_t change) {
      return Step(stream, {in...}, {out...}).deflate(flush, change);
    }
  };
  using ToArray = To<ByteArray *, int32_t, int32_t>;
  using ToBuffer = To<int64_t, int32_t>;

  template <auto Set> static void setDictionary(int64_t stream, In... in) {
    Bytes bytes(in...);
    if (int status = Set(pointerTo<z_stream>(stream), bytes.data, bytes.size))
      throwNew("Ljava/lang/IllegalArgumentException;", "%s", zError(status));
  }
};
using FromArray = From<ByteArray *, int32_t, int32_t>;
using FromBuffer = From<int64_t, int32_t>;
} // namespace

template <typename Start> static int64_t makeStream(Start start) {
  auto *stream = new z_stream();
  int status = start(stream);
  if (status == Z_OK)
    return addressOf(stream);
  delete stream;
  return status == Z_MEM_ERROR
             ? throwOutOfMemory("zlib")
             : throwNew("Ljava/lang/IllegalArgumentException;");
}

static int getWindowBits(bool isRaw) { return isRaw ? -MAX_WBITS : MAX_WBITS; }

static int64_t makeInflater(bool isRaw) {
  return makeStream([&](z_stream *stream) {
    return inflateInit2(stream, getWindowBits(isRaw));
  });
}

static int64_t makeDeflater(int32_t level, int32_t strategy, bool isRaw) {
  constexpr int defaultMemoryLevel = 8;
  return makeStream([&](z_stream *stream) {
    return deflateInit2(stream, level, Z_DEFLATED, getWindowBits(isRaw),
                        defaultMemoryLevel, strategy);
  });
}

template <auto Reset> static void reset(int64_t stream) {
  Reset(pointerTo<z_stream>(stream));
}

template <auto End> static void destroy(int64_t stream) {
  End(pointerTo<z_stream>(stream));
  delete pointerTo<z_stream>(stream);
}

static int32_t getAdler(int64_t stream) {
  return pointerTo<z_stream>(stream)->adler;
}

template <auto Sum> static int32_t sumByte(int32_t sum, int32_t value) {
  Bytef byte = value;
  return Sum(uint32_t(sum), &byte, 1);
}

template <auto Sum>
static int32_t sumBuffer(int32_t sum, int64_t address, int32_t offset,
                         int32_t size) {
  return Sum(uint32_t(sum), pointerTo<Bytef>(address + offset), size);
}

template <auto Sum>
static int32_t sumArray(int32_t sum, ByteArray *array, int32_t offset,
                        int32_t size) {
  return sumBuffer<Sum>(sum, addressOf(array->data()), offset, size);
}

static constexpr char kAdler[] = "Ljava/util/zip/Adler32;";
static constexpr char kCrc[] = "Ljava/util/zip/CRC32;";
static constexpr char kDeflater[] = "Ljava/util/zip/Deflater;";
static constexpr const char *kInflater = Step::kInflater;

// clang-format off
DEXRT_NATIVES(Zip,
  native<sumByte<adler32>>(kAdler, "update"),
  native<sumArray<adler32>>(kAdler, "updateBytes"),
  native<sumBuffer<adler32>>(kAdler, "updateByteBuffer"),
  native<sumByte<crc32>>(kCrc, "update"),
  native<sumArray<crc32>>(kCrc, "updateBytes0"),
  native<sumBuffer<crc32>>(kCrc, "updateByteBuffer0"),
  native<makeInflater>(kInflater, "init"),
  native<FromArray::setDictionary<inflateSetDictionary>>(kInflater, "setDictionary"),
  native<FromBuffer::setDictionary<inflateSetDictionary>>(kInflater, "setDictionaryBuffer"),
  native<FromArray::ToArray::inflate>(kInflater, "inflateBytesBytes"),
  native<FromArray::ToBuffer::inflate>(kInflater, "inflateBytesBuffer"),
  native<FromBuffer::ToArray::inflate>(kInflater, "inflateBufferBytes"),
  native<FromBuffer::ToBuffer::inflate>(kInflater, "inflateBufferBuffer"),
  native<getAdler>(kInflater, "getAdler"),
  native<reset<inflateReset>>(kInflater, "reset"),
  native<destroy<inflateEnd>>(kInflater, "end"),
  native<makeDeflater>(kDeflater, "init"),
  native<FromArray::setDictionary<deflateSetDictionary>>(kDeflater, "setDictionary"),
  native<FromBuffer::setDictionary<deflateSetDictionary>>(kDeflater, "setDictionaryBuffer"),
  native<FromArray::ToArray::deflate>(kDeflater, "deflateBytesBytes"),
  native<FromArray::ToBuffer::deflate>(kDeflater, "deflateBytesBuffer"),
  native<FromBuffer::ToArray::deflate>(kDeflater, "deflateBufferBytes"),
  native<FromBuffer::ToBuffer::deflate>(kDeflater, "deflateBufferBuffer"),
  native<getAdler>(kDeflater, "getAdler"),
  native<reset<deflateReset>>(kDeflater, "reset"),
  native<destroy<deflateEnd>>(kDeflater, "end"))
// clang-format on
