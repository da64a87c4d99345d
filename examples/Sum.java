public class Sum {
  static int sum(int[] numbers) {
    int total = 0;
    for (int i = 0; i < numbers.length; i++)
      total += square(numbers[i]);
    return total;
  }

  static int square(int x) {
    return x * x;
  }

  public static void main(String[] args) {
    System.out.println(sum(new int[] {3, 4}));
  }
}
