package lib;

public interface Named {
  default String name() { return null; }
}
