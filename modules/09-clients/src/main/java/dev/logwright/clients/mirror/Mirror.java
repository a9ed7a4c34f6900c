package dev.logwright.clients.mirror;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Producer;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.real.SystemClock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The mirror's loop: read, send, and now and then save checkpoints and look for new topics and partitions. */
public final class Mirror {
    private static final Duration IDLE = Duration.ofMillis(100);

    private final Clock clock = new SystemClock();
    private final MirrorSettings settings;
    private final Discovery discovery;
    private final Reading reading;
    private final Writing writing;

    private Mirror(MirrorSettings settings, Discovery discovery, Reading reading, Writing writing) {
        this.settings = settings;
        this.discovery = discovery;
        this.reading = reading;
        this.writing = writing;
    }

    /**
     * Copies on the caller's thread until told to stop, and returns how many records it copied. However it ends, the
     * next run resumes with nothing lost.
     *
     * @param once whether to stop also when all that the source had at the start has been copied
     * @param report is told of each topic that is made, grown, taken up or dropped, and of each loss that was allowed
     * @throws MirrorException if something cannot be copied
     * @throws dev.logwright.clients.ClientException if a cluster stays out of reach
     */
    public static long run(MirrorSettings settings, boolean once, BooleanSupplier stopped, Consumer<String> report) {
        Map<String, String> ofSource = MirrorSettings.admin(settings.source());
        Map<String, String> ofTarget = MirrorSettings.admin(settings.target());
        try (var source = new Admin(ofSource);
                var target = new Admin(ofTarget);
                var intoSource = new Checkpoints(ofSource, settings.name());
                var intoTarget = new Checkpoints(ofTarget, settings.name());
                var consumer = new dev.logwright.clients.Consumer<>(
                        MirrorSettings.consumer(settings.source()), Deserializer.bytes(), Deserializer.bytes())) {
            var producer =
                    new Producer<>(MirrorSettings.producer(settings.target()), Serializer.bytes(), Serializer.bytes());
            try {
                var reading = new Reading(consumer, settings.skipDeleted(), report);
                var clusters = new Clusters(source, target, settings, report);
                var discovery = new Discovery(clusters, intoSource, intoTarget, reading, report);
                return new Mirror(settings, discovery, reading, new Writing(producer)).run(once, stopped);
            } finally {
                // After a failure, what is still in the buffer lies behind a record that is missing.
                producer.close(Duration.ZERO);
            }
        }
    }

    private long run(boolean once, BooleanSupplier stopped) {
        discovery.start(settings.topics(), once);
        Map<TopicPartition, Long> ends = reading.ends();
        try {
            copyUntil(() -> stopped.getAsBoolean() || (once && reading.hasReached(ends)));
            writing.flush();
        } catch (MirrorException e) {
            // Not the consumer's positions: it may have returned records that were never sent.
            saveBeforeThrowing(e);
        }
        reading.notePositions();
        discovery.saveCheckpoints();
        return writing.copied();
    }

    private void copyUntil(BooleanSupplier done) {
        long checkpointed = clock.monotonicMillis();
        long refreshed = checkpointed;
        while (!done.getAsBoolean()) {
            if (reading.partitions().isEmpty()) {
                LockSupport.parkNanos(IDLE.toNanos());
            } else {
                reading.poll(writing);
            }
            writing.collect();
            if (clock.monotonicMillis() - checkpointed >= settings.checkpointMillis()) {
                reading.notePositions();
                discovery.saveCheckpoints();
                checkpointed = clock.monotonicMillis();
            }
            if (clock.monotonicMillis() - refreshed >= settings.refreshMillis()) {
                discovery.refresh();
                refreshed = clock.monotonicMillis();
            }
        }
    }

    private void saveBeforeThrowing(MirrorException failure) {
        try {
            discovery.saveCheckpoints();
        } catch (RuntimeException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
        throw failure;
    }
}
