import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Jackson's data binding, which works by reflection: objects to JSON and back, and to a tree. */
public class Main extends Bench {
    public enum State { OPEN, PAID, SHIPPED }

    public static class Item {
        public String name;
        public int quantity;
        private double weight;

        public double getWeight() {
            return weight;
        }

        public void setWeight(double weight) {
            this.weight = weight;
        }
    }

    public static class Order {
        public long id;
        public State state;
        public List<Item> items = new ArrayList<>();
        public Map<String, String> notes = new TreeMap<>();
    }

    private final ObjectMapper mapper = new ObjectMapper();
    private final Order[] orders = new Order[1000];

    Main() {
        Random random = new Random(13);
        for (int i = 0; i < orders.length; i++) {
            Order order = orders[i] = new Order();
            order.id = random.nextLong() >>> 24;
            order.state = State.values()[i % 3];
            order.notes.put("desk " + i % 5, "asked for \"d\u00e9lai\" " + random.nextInt(100));
            for (int n = random.nextInt(7); n >= 0; n--) {
                Item item = new Item();
                item.name = "article " + random.nextInt(5000);
                item.quantity = random.nextInt(50);
                item.setWeight(random.nextInt(4000) / 8.0);
                order.items.add(item);
            }
        }
    }

    @Override
    long round() throws IOException {
        long hash = 0;
        for (int pass = 0; pass < 60; pass++) {
            byte[] json = mapper.writeValueAsBytes(orders);
            for (Order order : mapper.readValue(json, Order[].class)) {
                hash = mixDouble(mix(hash, order.id + order.state.ordinal()), order.items.get(0).getWeight());
            }
            for (JsonNode order : mapper.readTree(json)) {
                hash = mix(hash, order.path("items").size() + order.path("notes").toString().length());
            }
        }
        return hash;
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
