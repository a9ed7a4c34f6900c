package dev.logwright.broker.partition;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * The requests that are waiting on partitions. Changes are gathered until the present task ends and announced in one
 * round, so one fetch picks up all that a produce request wrote, and is tried once however many partitions that was.
 */
public final class Waits {
    private final EventLoop loop;
    private final Purgatory<TopicPartition> purgatory;
    private final Set<TopicPartition> changed = new LinkedHashSet<>();
    private long round;

    Waits(EventLoop loop) {
        this.loop = loop;
        this.purgatory = new Purgatory<>(loop);
    }

    /** Gives true once the condition holds, and false at the timeout. Complete the future to give up sooner. */
    public CompletableFuture<Boolean> await(
            Collection<TopicPartition> ids, long timeoutMillis, BooleanSupplier condition) {
        return purgatory.await(ids, timeoutMillis, new BooleanSupplier() {
            private long triedIn = -1;

            @Override
            public boolean getAsBoolean() {
                boolean tried = triedIn == round;
                triedIn = round;
                return !tried && condition.getAsBoolean();
            }
        });
    }

    /** Says that a partition's high watermark or leader has changed. */
    public void changed(TopicPartition id) {
        if (purgatory.watchedKeys() > 0 && changed.add(id) && changed.size() == 1) {
            loop.execute(this::announce);
        }
    }

    private void announce() {
        round++;
        List<TopicPartition> ids = List.copyOf(changed);
        changed.clear();
        ids.forEach(purgatory::changed);
    }
}
