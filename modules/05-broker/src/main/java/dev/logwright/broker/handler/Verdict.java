package dev.logwright.broker.handler;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What became of one item in a request that changes topics. All such requests work the same way. */
record Verdict<T>(T item, ErrorCode error, @Nullable String reason) {
    /**
     * Submits a change for each item, and gives one verdict for each subject. A subject named twice is refused, since
     * there is no telling which the client meant.
     *
     * @param toChange may throw a {@link Refusal}
     */
    static <T> CompletableFuture<List<Verdict<T>>> onEach(
            List<T> items,
            Function<T, String> subject,
            Function<T, Change> toChange,
            Catalog catalog,
            boolean validateOnly) {
        return onEach(items, subject, item -> catalog.submit(toChange.apply(item), validateOnly));
    }

    /** As the other {@code onEach}, where not every item is a change to a topic. */
    static <T> CompletableFuture<List<Verdict<T>>> onEach(
            List<T> items, Function<T, String> subject, Function<T, CompletableFuture<Void>> action) {
        var bySubject = items.stream().collect(Collectors.groupingBy(subject, LinkedHashMap::new, Collectors.toList()));
        return Futures.each(bySubject.values(), mentions -> {
            T item = mentions.get(0);
            if (mentions.size() > 1) {
                return CompletableFuture.completedFuture(
                        new Verdict<>(item, ErrorCode.INVALID_REQUEST, "it is named twice in one request"));
            }
            return Refusal.answering(
                    () -> action.apply(item).thenApply(done -> new Verdict<>(item, ErrorCode.NONE, null)),
                    refusal -> new Verdict<>(item, refusal.error(), refusal.reason()));
        });
    }
}
