// The parts of the library that need its data files and service providers.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import java.nio.charset.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import java.util.logging.Formatter;
import java.util.random.RandomGenerator;
import java.util.regex.*;
import java.util.stream.*;
import javax.crypto.*;
import javax.crypto.spec.*;

class Main {
  static final HexFormat HEX = HexFormat.of();
  static final Instant MOMENT = Instant.parse("2021-03-28T01:30:00Z");

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.US);
    formats();
    times();
    security();
  }

  static void formats() {
    show("format", () -> String.format("%,d %08.3f %x %-4s| %e %b", 1234567, Math.PI, -1, "a", 1e9, null));
    show("number", () -> List.of(new DecimalFormat("#,##0.00").format(-1234.565),
        NumberFormat.getCurrencyInstance().format(5), Currency.getInstance("JPY").getNumericCode()));
    show("message", () -> MessageFormat.format("{0,number,percent} of {1}", 0.25, "all"));
    show("regex", () -> Pattern.compile("(?<word>\\p{L}+)\\s(?=\\d)").matcher("ab 1 cd e 2")
        .replaceAll("<${word}>"));
    show("scanner", () -> new Scanner("12 3.5").skip("12").nextDouble());
    show("name", () -> Character.getName(0x20ac));
    show("normalize", () -> Normalizer.normalize("\u00e9\ufb01", Normalizer.Form.NFKD).chars().sum());
    show("collate", () -> Stream.of("b", "A", "a", "B").sorted(Collator.getInstance()).toList());
    show("words", () -> {
      BreakIterator words = BreakIterator.getWordInstance();
      words.setText("two words");
      return words.next(2);
    });
    for (String name : List.of("UTF-8", "UTF-16", "UTF-32LE", "ISO-8859-15", "windows-1252", "none")) {
      show(name, () -> HEX.formatHex("a\u20ac\ud83d\ude00".getBytes(Charset.forName(name))));
    }
    show("streams", () -> IntStream.range(0, 100_000).parallel().boxed()
        .collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summingLong(n -> n))));
    show("generator", () -> RandomGenerator.getDefault().getClass().getSimpleName());
    show("properties", () -> Stream.of("java.version", "os.name", "user.name",
        "user.home", "user.dir", "java.io.tmpdir", "line.separator").map(System::getProperty).toList());
    show("arch", () -> System.getProperty("os.arch").matches("amd64|aarch64"));
    show("logging", () -> {
      var handler = new StreamHandler(System.out, new Formatter() {
        @Override public String format(LogRecord entry) {
          return entry.getLevel().getLocalizedName() + " " + entry.getSourceClassName() + " ";
        }
      });
      Logger logger = Logger.getLogger("test");
      logger.setUseParentHandlers(false);
      logger.addHandler(handler);
      logger.fine("hidden");
      System.getLogger("test").log(System.Logger.Level.WARNING, "shown");
      handler.flush();
      return logger.getParent().getHandlers()[0].getClass();
    });
    show("environment", () -> System.getenv("PATH"));
    show("runtime", () -> List.of(Runtime.version(), Runtime.getRuntime().availableProcessors() > 0));
  }

  static void times() {
    show("zone", () -> MOMENT.atZone(ZoneId.of("Europe/Paris")));
    show("local zone", () -> MOMENT.atZone(ZoneId.systemDefault()).getOffset());
    show("names", () -> DateTimeFormatter.ofPattern("EEEE d MMMM y, h a zzzz")
        .format(MOMENT.atZone(ZoneId.of("America/New_York"))));
    show("legacy", () -> {
      var format = new SimpleDateFormat("EEE MMM d HH:mm z");
      format.setTimeZone(TimeZone.getTimeZone("Asia/Tokyo"));
      return format.format(Date.from(MOMENT));
    });
    show("hijrah", () -> java.time.chrono.HijrahDate.from(LocalDate.of(2021, 3, 28)));
    show("clock", () -> Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 10_000);
  }

  static void security() {
    byte[] data = new byte[300];
    new Random(1).nextBytes(data);
    for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256", "none")) {
      show(name, () -> HEX.formatHex(MessageDigest.getInstance(name).digest(data)));
    }
    for (String name : List.of("NativePRNG", "SHA1PRNG", "DRBG")) {
      show(name, () -> SecureRandom.getInstance(name).longs(8).distinct().count());
    }
    show("uuid", () -> UUID.randomUUID().version());
    show("cipher", () -> {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(data, 0, 32, "AES"),
          new GCMParameterSpec(128, data, 32, 12));
      return HEX.formatHex(cipher.doFinal(data, 0, 40));
    });
    show("signature", () -> {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(1024);
      KeyPair keys = generator.generateKeyPair();
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(keys.getPrivate());
      byte[] signed = signature.sign();
      signature.initVerify(keys.getPublic());
      return signature.verify(signed);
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
