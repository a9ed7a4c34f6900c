package dev.logwright.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.CleanupPolicy;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.Log;
import dev.logwright.storage.LogConfig;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EpochSearchTest {
    private static final LogConfig SMALL =
            LogConfig.DEFAULT.withSegments(300, Long.MAX_VALUE, 100).withCleanup(CleanupPolicy.COMPACT, 0, 0, 0);

    @Property(tries = 200)
    void theEpochsReadBackFromALogEndWhereThoseNotedWhileWritingDo(@ForAll long seed, @ForAll boolean compacted) {
        var random = new SplittableRandom(seed);
        var loop = new SimulatedLoop(seed);
        var environment =
                new Environment(loop, loop, random, new SimulatedDisk(seed), new SimulatedNetwork(loop, seed));
        Log log = loop.await(DataDirectory.open(environment, Path.of("/data"), 1)
                .openLog(new TopicPartition("orders", 0), new UUID(1, 1), SMALL, reason -> {}));
        var noted = new LeaderEpochs();
        int epoch = 0;
        for (int batches = random.nextInt(40); batches > 0; batches--) {
            epoch += random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 0;
            noted.appended(epoch, log.append(batch(random), epoch).baseOffset());
        }
        if (compacted) {
            loop.await(log.compact(CleanerPolicy.upTo(Long.MAX_VALUE)));
        } else {
            loop.await(log.deleteRecordsBefore(random.nextLong(log.endOffset() + 1)));
        }
        noted.retain(log.startOffset(), log.endOffset());

        LeaderEpochs found = EpochSearch.in(log);
        assertThat(found.latest()).isEqualTo(noted.latest());
        for (int asked = 0; asked <= epoch; asked++) {
            var end = found.endOf(asked, log.endOffset());
            // Compaction may empty the whole of the first epoch, as retention may. No other is lost or moved.
            boolean firstIsGone = compacted && end.isEmpty() && isFirst(asked, noted, log);
            assertThat(firstIsGone || end.equals(noted.endOf(asked, log.endOffset())))
                    .as("epoch %d ends at %s", asked, end)
                    .isTrue();
        }
    }

    private static boolean isFirst(int asked, LeaderEpochs epochs, Log log) {
        return epochs.endOf(asked, log.endOffset())
                .flatMap(end -> epochs.endOf(end.epoch() - 1, log.endOffset()))
                .isEmpty();
    }

    private static RecordBatch batch(SplittableRandom random) {
        var builder = new BatchBuilder(Compression.NONE);
        for (int records = 1 + random.nextInt(3); records > 0; records--) {
            builder.append(0, new byte[] {(byte) random.nextInt(3)}, new byte[1]);
        }
        return builder.build();
    }
}
