package dev.logwright.lab.process;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What can be done to a broker from inside its own process, with no signal and no firewall. The broker's code knows
 * nothing of it.
 *
 * <p>One thread owns all of a broker's state, so stopping that thread is a whole pause: no request is read, no timer
 * fires, and news from ZooKeeper waits in the loop's queue.
 */
final class BrokerFaults {
    private static final Logger LOG = LoggerFactory.getLogger(BrokerFaults.class);

    /** A loop that takes longer to reach the gate is stuck, and that is as good as paused. */
    private static final int LOOP_PATIENCE_SECONDS = 5;

    private final Gate loopGate = new Gate();
    private final Gate zooKeeperGate = new Gate();
    private volatile Set<Integer> cutPorts = Set.of();
    private boolean paused;
    private boolean zooKeeperIsCut;
    private @Nullable EventLoop loop;
    private @Nullable CuttableNetwork network;

    /** Returns the environment to give the broker in place of this one. */
    synchronized Environment wrap(Environment real) {
        var cuttable = new CuttableNetwork(real.network(), port -> cutPorts.contains(port));
        loop = real.loop();
        network = cuttable;
        return new Environment(real.loop(), real.clock(), real.random(), real.disk(), cuttable);
    }

    /** Returns the gate for the broker's {@link Relay} to ZooKeeper. */
    Gate zooKeeperGate() {
        return zooKeeperGate;
    }

    /** Returns once the broker has stopped, or may go on. */
    synchronized void setPaused(boolean paused) {
        if (paused == this.paused) {
            return;
        }
        LOG.info(paused ? "The lab has paused this broker" : "The lab has resumed this broker");
        loopGate.setShut(paused);
        zooKeeperGate.setShut(paused || zooKeeperIsCut);
        if (paused) {
            reachLoop(loopGate::pass);
        }
        this.paused = paused;
    }

    /** Says what is out of reach from now on, in place of whatever was before. */
    synchronized void cutOff(Set<Integer> ports, boolean zooKeeper) {
        if (ports.equals(cutPorts) && zooKeeper == zooKeeperIsCut) {
            return;
        }
        List<String> links = new ArrayList<>(zooKeeper ? List.of("ZooKeeper") : List.of());
        ports.stream().sorted().forEach(port -> links.add("port " + port));
        LOG.info(
                "The lab has {}",
                links.isEmpty() ? "restored every link" : "cut the links to " + String.join(", ", links));
        cutPorts = Set.copyOf(ports);
        zooKeeperIsCut = zooKeeper;
        zooKeeperGate.setShut(paused || zooKeeper);
        if (network != null) {
            reachLoop(network::closeCutConnections);
        }
    }

    /** Returns once the loop has come to the task. A paused loop comes to it on waking, before it reads any socket. */
    private void reachLoop(Runnable task) {
        if (loop == null) {
            return;
        }
        var reached = new CompletableFuture<Boolean>();
        loop.execute(() -> {
            reached.complete(true);
            task.run();
        });
        if (!paused) {
            reached.completeOnTimeout(false, LOOP_PATIENCE_SECONDS, SECONDS).join();
        }
    }
}
