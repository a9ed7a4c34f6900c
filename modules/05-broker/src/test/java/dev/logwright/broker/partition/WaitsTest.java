package dev.logwright.broker.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.testkit.Seed;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitsTest {
    @Test
    void aWaitOnManyPartitionsIsTriedOnceWhenTheyAllChangeTogether() {
        var loop = new SimulatedLoop(Seed.value());
        var waits = new Waits(loop);
        List<TopicPartition> ids = IntStream.range(0, 1000)
                .mapToObj(i -> new TopicPartition("t", i))
                .toList();
        var tries = new AtomicInteger();
        var outcome = waits.await(ids, 1000, () -> tries.incrementAndGet() == 3);

        ids.forEach(waits::changed);
        loop.advance(0);
        assertThat(tries).as("once on arrival, and once for the round").hasValue(2);

        waits.changed(ids.get(7));
        loop.advance(0);
        assertThat(outcome).isCompletedWithValue(true);
    }
}
