package lib;

/** The library as the program is compiled against it. */
public abstract class Shape implements Named {
  public static Object registry;
  public static int removedField;
  public static int becomesPrivate;
  public int becomesStatic;
  protected long sides;

  public abstract double area();

  public String describe() { return null; }

  public static void removedMethod() {}

  public static class Removed extends RuntimeException {}

  public static class BecomesAbstract {}

  public static class BecomesFinal {}
}
