package dev.logwright.simulator.check;

import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.World;
import dev.logwright.storage.Log;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetForLeaderEpoch;
import dev.logwright.wire.message.OffsetForLeaderEpoch.PartitionResponse;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Asks a leader where each of its log's earlier epochs ends, and compares that with the batches themselves (R5). */
final class EpochAudit {
    private static final int ANY = -1;

    private EpochAudit() {}

    static void run(World world, Caller caller, ReplicaWatch leader) {
        Log log = leader.replica.log();
        long start = log.startOffset();
        NavigableMap<Integer, Long> starts = new TreeMap<>();
        Batches.from(log, start)
                .forEach(batch -> starts.putIfAbsent(batch.header().leaderEpoch(), batch.baseOffset()));
        for (int epoch : starts.keySet()) {
            var next = starts.higherEntry(epoch);
            if (next == null) {
                return;
            }
            var answer = caller.call(leader.broker, OffsetForLeaderEpoch.API, question(leader, epoch));
            world.runUntil(answer::isDone, Checks.RECOVERY_MILLIS);
            answer.join()
                    .map(response -> response.topics().get(0).partitions().get(0))
                    // Leadership and retention do not stand still for the audit.
                    .filter(said -> said.error() == ErrorCode.NONE && log.startOffset() == start)
                    .filter(said -> said.leaderEpoch() != epoch || said.endOffset() != next.getValue())
                    .ifPresent(said -> report(world, leader, said, epoch, next.getValue()));
        }
    }

    private static OffsetForLeaderEpoch.Request question(ReplicaWatch leader, int epoch) {
        var part = new OffsetForLeaderEpoch.PartitionRequest(leader.replica.id().partition(), ANY, epoch);
        var topic = new OffsetForLeaderEpoch.TopicRequest(leader.replica.id().topic(), List.of(part));
        return new OffsetForLeaderEpoch.Request(ANY, List.of(topic));
    }

    private static void report(World world, ReplicaWatch leader, PartitionResponse said, int epoch, long end) {
        String detail = "In " + leader.broker.host() + "'s log of " + leader.replica.id() + ", epoch " + epoch
                + " ends at offset " + end + ", but it answers with epoch " + said.leaderEpoch() + " and offset "
                + said.endOffset();
        world.trace().report(Invariant.INDEXES_MATCH_THE_LOG, leader.replica.id(), detail);
    }
}
