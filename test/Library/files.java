// Files through java.io and java.nio, compression and child processes.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;

class Main {
  static Path root;

  public static void main(String[] arguments) throws IOException {
    root = Files.createTempDirectory("files").toRealPath();
    streams();
    paths();
    channels();
    compression();
    processes();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        System.out.println(root.relativize(path) + " " + path.toFile().delete());
      }
    }
  }

  static void streams() {
    var file = new File(root.toFile(), "stream");
    show("write", () -> {
      for (boolean append : new boolean[] {false, true}) {
        try (var out = new FileOutputStream(file, append)) {
          out.write(255);
          out.write(new byte[100_000], 1, 70_000);
          out.getFD().sync();
        }
      }
      return file.length();
    });
    show("read", () -> {
      try (var in = new FileInputStream(file)) {
        return List.of(in.read(), in.skip(10), in.available(), in.readAllBytes().length, in.read());
      }
    });
    show("closed", () -> {
      var in = new FileInputStream(file);
      in.close();
      return in.read();
    });
    show("bounds", () -> new FileInputStream(file).read(new byte[1], 1, 1));
    show("folder", () -> new FileInputStream(root.toFile()));
    show("absent", () -> new FileReader(new File(file, "none")));
    show("random", () -> {
      try (var random = new RandomAccessFile(file, "rw")) {
        random.seek(8);
        random.writeLong(-2);
        random.setLength(15);
        long position = random.getFilePointer();
        random.seek(8);
        return List.of(position, random.readInt(), random.length());
      }
    });
    var nested = new File(root.toFile(), "a/b");
    show("file", () -> List.of(nested.mkdirs(), nested.isDirectory(), file.createNewFile(),
        file.setLastModified(1_500_000_000_123L), file.lastModified(), file.setExecutable(true),
        file.canExecute(), file.renameTo(new File(nested, "moved")), List.of(nested.list()),
        file.exists(), file.list() == null, nested.getTotalSpace() > 0,
        new File(nested, "../none/./c").getCanonicalPath().substring(root.toString().length())));
  }

  static void paths() {
    Path text = root.resolve("text");
    Path link = root.resolve("link");
    show("lines", () -> Files.readAllLines(Files.writeString(text, "one\ntwo\n")));
    show("link", () -> List.of(Files.readSymbolicLink(Files.createSymbolicLink(link, Path.of("text"))),
        Files.isSymbolicLink(link), Files.isSameFile(link, text), link.toRealPath().getFileName()));
    show("attributes", () -> {
      Files.setPosixFilePermissions(text, PosixFilePermissions.fromString("rw-r-----"));
      Files.setLastModifiedTime(text, FileTime.fromMillis(1_600_000_000_456L));
      var attributes = Files.readAttributes(text, PosixFileAttributes.class);
      return List.of(attributes.size(), attributes.lastModifiedTime(), attributes.owner(),
          attributes.group(), new TreeSet<>(attributes.permissions()));
    });
    show("copy", () -> Files.getLastModifiedTime(Files.move(
        Files.copy(text, root.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES), root.resolve("a/c"))));
    show("exists", () -> Files.createFile(text));
    show("absent", () -> Files.size(root.resolve("none")));
    show("not empty", () -> Files.deleteIfExists(root.resolve("a")));
    show("store", () -> Files.getFileStore(root).getTotalSpace() > 0);
  }

  static void channels() {
    show("channel", () -> {
      try (var channel = FileChannel.open(root.resolve("channel"), CREATE, READ, WRITE);
          var copy = FileChannel.open(root.resolve("transferred"), CREATE, WRITE);
          FileLock lock = channel.tryLock()) {
        channel.write(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocateDirect(13)});
        MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 4, 8);
        mapped.asIntBuffer().put(new int[] {1, 2});
        mapped.force();
        var read = ByteBuffer.allocate(8);
        return new Object[] {lock.isValid(), channel.read(read, 4), read.array(), channel.position(),
            channel.read(read.clear()), channel.transferTo(2, 100, copy), channel.truncate(5).size()};
      }
    });
    show("interrupt", () -> {
      Pipe pipe = Pipe.open();
      pipe.sink().write(ByteBuffer.allocate(1));
      pipe.source().read(ByteBuffer.allocate(1));
      new Timer(true).schedule(new TimerTask() {
        final Thread reader = Thread.currentThread();
        @Override public void run() { reader.interrupt(); }
      }, 20);
      return pipe.source().read(ByteBuffer.allocate(1));
    });
    Thread.interrupted();
  }

  static void compression() {
    byte[] data = "a phrase that repeats, ".repeat(5000).getBytes();
    for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
      sum.update(200);
      sum.update(data, 1, 999);
      sum.update(ByteBuffer.allocateDirect(9).position(2));
      System.out.println(sum.getValue());
    }
    show("gzip", () -> {
      var bytes = new ByteArrayOutputStream();
      try (var out = new GZIPOutputStream(bytes)) {
        out.write(data);
      }
      return Arrays.equals(
          data, new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes());
    });
    show("zip", () -> {
      File file = root.resolve("archive.zip").toFile();
      try (var out = new ZipOutputStream(new FileOutputStream(file))) {
        for (int level : new int[] {0, 9}) {
          out.setLevel(level);
          out.putNextEntry(new ZipEntry("level" + level));
          out.write(data);
        }
      }
      try (var zip = new ZipFile(file)) {
        return List.of(zip.stream().map(entry -> entry.getCompressedSize() < data.length).toList(),
            Arrays.equals(data, zip.getInputStream(zip.getEntry("level9")).readAllBytes()));
      }
    });
    show("file system", () -> {
      try (var archive = FileSystems.newFileSystem(root.resolve("archive.zip"))) {
        return Files.readAllBytes(archive.getPath("level9")).length;
      }
    });
    show("dictionary", () -> {
      var packed = ByteBuffer.allocateDirect(1000);
      var deflater = new Deflater();
      deflater.setDictionary(data, 0, 50);
      deflater.setInput(data, 0, 100);
      deflater.finish();
      deflater.deflate(packed);
      var inflater = new Inflater();
      inflater.setInput(packed.flip());
      List<Object> before = List.of(inflater.inflate(new byte[200]), inflater.needsDictionary());
      inflater.setDictionary(data, 0, 50);
      return List.of(before, inflater.inflate(new byte[200]), inflater.finished(), inflater.getAdler());
    });
    show("corrupt", () -> new InflaterInputStream(new ByteArrayInputStream(data)).read());
  }

  static void processes() {
    show("pipes", () -> {
      var builder = new ProcessBuilder("sh", "-c", "cat - text; echo $WORD >&2; exit 3");
      builder.environment().put("WORD", "word");
      Process child = builder.directory(root.toFile()).redirectErrorStream(true).start();
      try (var out = child.outputWriter()) {
        out.write("zero\n");
      }
      return List.of(child.inputReader().lines().toList(), child.waitFor());
    });
    show("destroy", () -> {
      Process child = new ProcessBuilder("sleep", "60").start();
      boolean isChild = ProcessHandle.current().children().anyMatch(child.toHandle()::equals);
      return List.of(isChild, child.destroyForcibly().waitFor(), child.isAlive());
    });
    show("absent", () -> {
      Process process = new ProcessBuilder(root.resolve("none").toString()).start();
      // qemu forks for posix_spawn, so there only the exit status can tell.
      if (System.getProperty("os.arch").equals("aarch64") && process.waitFor() == 127)
        throw new IOException();
      return process;
    });
  }

  /** Prints a result, or what was thrown in its place. */
  static void show(String label, Action action) {
    try {
      String text = Arrays.deepToString(new Object[] {action.run()});
      System.out.println(label + ": " + text.substring(1, text.length() - 1));
    } catch (Throwable thrown) {
      System.out.println(label + " throws " + thrown.getClass().getName());
    }
  }

  interface Action {
    Object run() throws Throwable;
  }
}
