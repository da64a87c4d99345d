package lib;

/** The library as the program is linked with it. */
public abstract class Shape implements Named {
  public static Object registry = "empty";
  private static int becomesPrivate;
  public static int becomesStatic;
  private final Object newField = "new field";
  protected long sides = 3;

  public abstract double area();

  public String describe() {
    String added;
    try {
      added = added();
    } catch (AbstractMethodError e) {
      added = "AbstractMethodError";
    }
    return name() + " " + area() + " " + sides + " " + newField + " " + added;
  }

  public abstract static class BecomesAbstract {}

  public static final class BecomesFinal {}
}
