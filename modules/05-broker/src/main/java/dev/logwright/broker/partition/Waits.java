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
        return purgatory.await(ids, timeoutMillis, new OncePerRound(condition));
    }

    /**
     * Says that something has changed which a request may be waiting for: the log, its high watermark or its leader.
     */
    public void changed(TopicPartition id) {
        if (purgatory.watchedKeys() == 0) {
            return;
        }
        if (changed.isEmpty()) {
            loop.execute(this::announce);
        }
        changed.add(id);
    }

    private void announce() {
        round++;
        List<TopicPartition> ids = List.copyOf(changed);
        changed.clear();
        ids.forEach(purgatory::changed);
    }

    /** A wait is filed under each of its partitions, but one try in a round is enough however many have changed. */
    private final class OncePerRound implements BooleanSupplier {
        private final BooleanSupplier condition;
        private long triedIn = -1;

        OncePerRound(BooleanSupplier condition) {
            this.condition = condition;
        }

        @Override
        public boolean getAsBoolean() {
            if (triedIn == round) {
                return false;
            }
            triedIn = round;
            return condition.getAsBoolean();
        }
    }
}
