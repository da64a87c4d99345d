import java.util.List;

public class Hello {
  public static void main(String[] args) {
    List<String> names = args.length > 0 ? List.of(args) : List.of("world");
    names.forEach(name -> System.out.println("Hello, " + name + "!"));
  }
}
