package dev.logwright.simulator.check;

import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.simulated.AppliedWrite;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.World;
import java.util.List;

/** Checks the epochs in ZooKeeper, and that only the latest controller writes there (R1). */
final class Reigns {
    private static final List<String> CONTROLLERS_OWN =
            List.of(Layout.TOPICS + "/", Layout.CONFIGS + "/", Layout.ADMITTED + "/", Layout.DELETED + "/");

    private final Trace trace;
    private int epoch;
    private long session = Znode.PERSISTENT;

    private Reigns(Trace trace) {
        this.trace = trace;
    }

    static void watch(World world) {
        var reigns = new Reigns(world.trace());
        world.zooKeeper().observe(write -> write.ops().forEach(op -> reigns.check(write, op)));
        world.decisions().observe(reigns::check);
    }

    private void check(AppliedWrite write, Op op) {
        if (op instanceof Op.Create create && op.path().equals(Layout.CONTROLLER)) {
            int next =
                    Json.read(op.path(), create.data(), ControllerClaim.class).epoch();
            if (next <= epoch) {
                report(write.node() + " became the controller in epoch " + next + ", after there had been an epoch "
                        + epoch);
            }
            epoch = next;
            session = write.sessionId();
        } else if (write.sessionId() != session
                && !(op instanceof Op.Check)
                && CONTROLLERS_OWN.stream().anyMatch(op.path()::startsWith)) {
            report(write.node() + " changed " + op.path() + ", but is not the controller of epoch " + epoch);
        }
    }

    private void check(Decision before, Decision after) {
        if (after.leaderEpoch() < before.leaderEpoch()
                || (after.leaderEpoch() == before.leaderEpoch() && after.leader() != before.leader())) {
            trace.report(
                    Invariant.ONE_RULER_PER_EPOCH,
                    after.partition(),
                    after.partition() + " went from leader " + before.leader() + " in epoch " + before.leaderEpoch()
                            + " to leader " + after.leader() + " in epoch " + after.leaderEpoch());
        }
    }

    private void report(String detail) {
        trace.report(Invariant.ONE_RULER_PER_EPOCH, null, detail);
    }
}
