package dexrt;

/** The errors for what a program that is compiled ahead of time cannot do. */
public final class Unsupported {
  private Unsupported() {}

  public static UnsupportedOperationException because(String action) {
    return new UnsupportedOperationException(describe(action));
  }

  public static UnsupportedOperationException definingClass(String name) {
    return because("define " + (name == null ? "a class" : "the class " + name) + " at run time");
  }

  public static LinkageError generatingCode() {
    return new LinkageError(describe("generate the code of a method handle or call site"));
  }

  private static String describe(String action) {
    return "a program compiled ahead of time cannot " + action;
  }
}
