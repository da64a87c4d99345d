import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Four threads share one of Guava's bounded caches and a concurrent multiset. */
public class Main extends Bench {
    private static final int THREADS = 4;
    private static final int REQUESTS = 250000;

    private static List<Integer> load(int key) {
        long hash = Hashing.murmur3_128().hashString("user:" + key, StandardCharsets.UTF_8).asLong();
        return ImmutableList.of((int) hash, (int) (hash >> 32), key);
    }

    private static long serve(int seed, LoadingCache<Integer, List<Integer>> cache, Multiset<Integer> seen) {
        SplittableRandom random = new SplittableRandom(seed);
        long hash = 0;
        for (int request = 0; request < REQUESTS; request++) {
            List<Integer> profile = cache.getUnchecked(random.nextInt(1 + random.nextInt(1 + random.nextInt(40000))));
            hash = mix(hash, profile.hashCode());
            seen.add(profile.get(0) & 4095);
        }
        return hash;
    }

    @Override
    long round() throws Exception {
        LoadingCache<Integer, List<Integer>> cache =
                CacheBuilder.newBuilder().concurrencyLevel(64).maximumSize(16000).build(CacheLoader.from(Main::load));
        Multiset<Integer> seen = ConcurrentHashMultiset.create();
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        List<Future<Long>> results = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            int seed = thread;
            results.add(pool.submit(() -> serve(seed, cache, seen)));
        }
        long hash = 0;
        for (Future<Long> result : results) {
            hash = mix(hash, result.get());
        }
        pool.shutdown();
        return mix(hash, seen.hashCode());
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
