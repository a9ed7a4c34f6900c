package dev.logwright.semantics.partition;

import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.Log;

/** Gives partitions their memories, and forgets the producers that have gone quiet. */
public final class Memories {
    private static final long LONGEST_CHECK_INTERVAL_MILLIS = 600_000;

    private final Environment environment;
    private final long expiryMillis;
    private final Census census;
    private Timer nextCheck = () -> {};

    /** The limit is for all partitions together, and a producer counts once for each that it writes to. */
    public Memories(Environment environment, long expiryMillis, int maxProducers) {
        this.environment = environment;
        this.expiryMillis = expiryMillis;
        this.census = new Census(maxProducers);
        checkLater();
    }

    public ProducerMemory memoryOf(TopicPartition partition, Log log, Verifier verifier) {
        return new Producers(environment, log, census, new Doorman(partition, verifier));
    }

    public void stop() {
        nextCheck.cancel();
    }

    private void checkLater() {
        nextCheck = environment.loop().schedule(Math.min(expiryMillis, LONGEST_CHECK_INTERVAL_MILLIS), () -> {
            census.forgetIdleSince(environment.clock().wallMillis() - expiryMillis);
            checkLater();
        });
    }
}
