import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A store of about 500 MB, indexed twice, whose documents are replaced at random. */
public class Main extends Bench {
    private static final int DOCUMENTS = 2000000;
    private static final int AUTHORS = 400000;

    record Document(long id, int author, String title, int[] terms) {}

    private final Map<Long, Document> byId = new HashMap<>();
    private final ListMultimap<Integer, Document> byAuthor = ArrayListMultimap.create();

    Main() {
        for (int id = 0; id < DOCUMENTS; id++) {
            add(id);
        }
    }

    private void add(long id) {
        int[] terms = new int[8 + (int) (id % 16)];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = (int) mix(id, i);
        }
        Document document = new Document(id, (int) (id * 31 % AUTHORS), "document " + id, terms);
        byId.put(id, document);
        byAuthor.put(document.author(), document);
    }

    @Override
    long round() {
        Random random = new Random(3);
        long hash = 0;
        for (int edit = 0; edit < 400000; edit++) {
            Document old = byId.remove((long) random.nextInt(DOCUMENTS));
            List<Document> siblings = byAuthor.get(old.author());
            siblings.remove(old);
            add(old.id());
            for (Document sibling : siblings) {
                hash += mix(sibling.title().length(), sibling.terms()[0]);
            }
        }
        return hash;
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
