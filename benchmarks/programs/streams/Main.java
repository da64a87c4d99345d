import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reports over a list of records, written with streams, collectors and lambdas. */
public class Main extends Bench {
    record Line(String product, int quantity, long cents) {}

    record Order(int id, String region, int customer, List<Line> lines) {
        long total() {
            return lines.stream().mapToLong(line -> line.quantity() * line.cents()).sum();
        }
    }

    private static final String[] REGIONS = {"north", "south", "east", "west", "abroad"};
    private final List<Order> orders = new ArrayList<>();

    Main() {
        Random random = new Random(7);
        for (int id = 0; id < 10000; id++) {
            List<Line> lines = new ArrayList<>();
            for (int n = 1 + random.nextInt(6); n > 0; n--) {
                lines.add(new Line("p" + random.nextInt(300), 1 + random.nextInt(9), random.nextInt(9000)));
            }
            orders.add(new Order(id, REGIONS[random.nextInt(REGIONS.length)], random.nextInt(800), lines));
        }
    }

    private long report(int floor) {
        Map<String, Long> byRegion = orders.stream()
                .filter(order -> order.total() > floor)
                .collect(Collectors.groupingBy(Order::region, TreeMap::new, Collectors.summingLong(Order::total)));
        String bestSellers = orders.stream()
                .flatMap(order -> order.lines().stream())
                .collect(Collectors.toMap(Line::product, Line::quantity, Integer::sum))
                .entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(20)
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(","));
        long customers = orders.stream().filter(order -> order.id() % 3 == 0).map(Order::customer).distinct().count();
        Optional<Order> longest = orders.stream()
                .max(Comparator.comparingInt((Order order) -> order.lines().size()).thenComparingInt(Order::id));
        long squares = IntStream.range(0, 100000).filter(i -> i % 7 != floor % 7).mapToLong(i -> (long) i * i).sum();
        long hash = mix(mix(byRegion.hashCode(), bestSellers.hashCode()), customers);
        return mix(mix(hash, longest.map(Order::id).orElse(-1)), squares);
    }

    @Override
    long round() {
        long hash = 0;
        for (int pass = 0; pass < 40; pass++) {
            hash = mix(hash, report(1000 * pass));
        }
        return hash;
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
