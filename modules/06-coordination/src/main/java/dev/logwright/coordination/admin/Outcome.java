package dev.logwright.coordination.admin;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What became of a change to one partition. */
record Outcome<C extends Change>(
        C change, ErrorCode error, @Nullable String reason) {
    /** One request may name every partition there is, and the catalog lets only so many changes wait. */
    private static final int AT_A_TIME = 500;

    /** Submits the changes in their order. Each succeeds or fails by itself. */
    static <C extends Change> CompletableFuture<List<Outcome<C>>> ofEach(List<C> changes, Catalog catalog) {
        List<Outcome<C>> outcomes = new ArrayList<>();
        CompletableFuture<?> done = CompletableFuture.completedFuture(null);
        for (int from = 0; from < changes.size(); from += AT_A_TIME) {
            List<C> some = changes.subList(from, Math.min(changes.size(), from + AT_A_TIME));
            done = done.thenCompose(turn -> Futures.each(some, change -> of(change, catalog)))
                    .thenAccept(outcomes::addAll);
        }
        return done.thenApply(all -> outcomes);
    }

    private static <C extends Change> CompletableFuture<Outcome<C>> of(C change, Catalog catalog) {
        return Refusal.answering(
                () -> catalog.submit(change, false).thenApply(made -> new Outcome<>(change, ErrorCode.NONE, null)),
                refusal -> new Outcome<>(change, refusal.error(), refusal.reason()));
    }
}
