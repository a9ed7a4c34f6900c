package dev.logwright.broker;

import java.util.ArrayList;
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
        // Every request passes here, several times, and a stream would cost more than the work.
        var started = new ArrayList<CompletableFuture<R>>(items.size());
        for (T item : items) {
            started.add(operation.apply(item));
        }
        return CompletableFuture.allOf(started.toArray(new CompletableFuture<?>[0]))
                .thenApply(done -> {
                    var results = new ArrayList<R>(started.size());
                    for (CompletableFuture<R> finished : started) {
                        results.add(finished.getNow(null));
                    }
                    return results;
                });
    }
}
