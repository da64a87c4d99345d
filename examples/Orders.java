/** A small program to debug and to profile. */
public class Orders {
  static int sold;

  record Item(String name, int count, double price) {}

  static double getCost(Item item) {
    double cost = item.count() * item.price();
    sold += item.count();
    return cost;
  }

  static double getTotal(Item[] items, long discount) {
    double total = 0;
    for (int index = 0; index < items.length; index++) {
      total += getCost(items[index]);
    }
    return total - discount;
  }

  public static void main(String[] args) {
    Item[] items = {new Item("tea", 2, 3.5), new Item("crème", 1, 2.25)};
    double total = 0;
    for (int round = args.length == 0 ? 1 : Integer.parseInt(args[0]); round > 0; round--) {
      total += getTotal(items, 1);
    }
    System.out.println(total);
  }
}
