package dev.logwright.semantics;

import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.Log;

/** Gives producers their ids and partitions their memories, and forgets the producers that have gone quiet. */
public final class Idempotence {
    private static final long LONGEST_CHECK_INTERVAL_MILLIS = 600_000;

    private final Environment environment;
    private final long expiryMillis;
    private final Census census;
    private Timer nextCheck = () -> {};

    /** The limit is for all partitions together, and a producer counts once for each that it writes to. */
    public Idempotence(Environment environment, long expiryMillis, int maxProducers) {
        this.environment = environment;
        this.expiryMillis = expiryMillis;
        this.census = new Census(maxProducers);
        checkLater();
    }

    public Handler<?, ?> handler() {
        return new InitProducerIdHandler(environment.random());
    }

    public ProducerMemory memoryOf(Log log) {
        return new Producers(environment, log, census);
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
