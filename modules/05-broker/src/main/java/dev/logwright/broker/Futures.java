package dev.logwright.broker;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A request is usually a list of small ones, each of which succeeds or fails by itself. */
public final class Futures {
    private Futures() {}

    /** Starts {@code operation} for every item, and gives all the results, in the items' order, once the last is in. */
    public static <T, R> CompletableFuture<List<R>> each(
            Collection<T> items, Function<T, CompletableFuture<R>> operation) {
        List<CompletableFuture<R>> results = items.stream().map(operation).toList();
        return CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
                .thenApply(done ->
                        results.stream().map(result -> result.getNow(null)).toList());
    }
}
