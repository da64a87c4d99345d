import java.util.List;
import java.util.Map;
import java.util.Random;
import kotlin.Pair;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.ranges.IntRange;
import kotlin.sequences.Sequence;
import kotlin.sequences.SequencesKt;
import kotlin.text.StringsKt;

/** Kotlin's standard library: lazy sequences, its coroutine-built windows, collections and strings. */
public class Main extends Bench {
    private final String text;

    Main() {
        Random random = new Random(5);
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < 3000; line++) {
            lines.append("  key").append(random.nextInt(400)).append(" = ");
            for (int n = 1 + random.nextInt(8); n > 0; n--) {
                lines.append(random.nextInt(5000)).append(n > 1 ? ", " : " \n");
            }
        }
        text = lines.toString();
    }

    private static Pair<String, Integer> parse(String line) {
        String key = StringsKt.trim(StringsKt.substringBefore(line, '=', "")).toString();
        List<String> words = StringsKt.split(StringsKt.substringAfter(line, '=', ""), new char[] {','}, false, 0);
        List<Integer> numbers = CollectionsKt.mapNotNull(words, word -> StringsKt.toIntOrNull(StringsKt.trim(word).toString()));
        return new Pair<>(StringsKt.padStart(key, 8, '_'), CollectionsKt.sumOfInt(numbers));
    }

    private long pass(int salt) {
        Sequence<String> lines = SequencesKt.filterNot(StringsKt.lineSequence(text), StringsKt::isBlank);
        List<Pair<String, Integer>> pairs = SequencesKt.toList(SequencesKt.map(lines, Main::parse));
        Map<String, List<Integer>> groups = CollectionsKt.groupBy(pairs, Pair::getFirst, Pair::getSecond);
        Map<String, Integer> sizes = MapsKt.mapValues(groups, entry -> CollectionsKt.distinct(entry.getValue()).size());
        long hash = CollectionsKt.sorted(sizes.values()).hashCode();

        Sequence<Integer> numbers = SequencesKt.map(CollectionsKt.asSequence(new IntRange(1, 20000)), n -> n * salt % 1009);
        Sequence<Integer> sums = SequencesKt.map(SequencesKt.windowed(numbers, 4, 2, false), CollectionsKt::sumOfInt);
        Sequence<Integer> steps = SequencesKt.zipWithNext(SequencesKt.filter(sums, sum -> sum % 3 != 0), (a, b) -> b - a);
        return SequencesKt.fold(steps, hash, (h, step) -> mix(h, step));
    }

    @Override
    long round() {
        long hash = 0;
        for (int salt = 1; salt <= 60; salt++) {
            hash = mix(hash, pass(salt));
        }
        return hash;
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
