package dev.logwright.course.check;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs checks side by side. Two suits the smallest laptop, and more would only make tests with real threads slower. */
public final class TwoAtATime {
    private TwoAtATime() {}

    /** Works on every item, and hands over the results in the items' order, each as soon as its turn comes. */
    public static <T, R> void run(List<T> items, Function<T, R> work, BiConsumer<T, R> results) {
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            List<CompletableFuture<R>> futures = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
                    .toList();
            for (int i = 0; i < items.size(); i++) {
                results.accept(items.get(i), futures.get(i).join());
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            threads.shutdownNow();
        }
    }
}
