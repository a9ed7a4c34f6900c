package dev.logwright.lab.process;

import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The child's side of a {@link ZooKeeperProcess}. Its arguments are the port for clients and the server's own.
 *
 * <p>During a pause the server's threads run on, and hear from nobody. From outside that is the same as a frozen
 * server, which finds on waking that its sessions have been silent, and expires them.
 */
final class ZooKeeperMain {
    /** Sessions expire on a tick, and last at least two. With ZooKeeper's default, none would be under 6 s. */
    private static final int TICK_MILLIS = 200;

    private ZooKeeperMain() {}

    public static void main(String[] args) {
        Parent.serve("another process is already running this ZooKeeper", parent -> {
            var gate = new Gate();
            parent.stopWithParent(NodeProcess.SHUTDOWN_GRACE, order -> {
                gate.setShut(order.equals(NodeProcess.PAUSE));
                log().info(gate.isShut() ? "The lab has paused ZooKeeper" : "The lab has resumed ZooKeeper");
                return "";
            });
            RunningZooKeeper server = start(Integer.parseInt(args[1]));
            var leaving = new AtomicBoolean();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(server, leaving), "shutdown"));
            Address address = Relay.open(Integer.parseInt(args[0]), List.of(server.address()), gate)
                    .address();
            log().info(
                            "Serving on {}, as pid {}",
                            address,
                            ProcessHandle.current().pid());
            parent.ready(address.toString());
            server.stopped().join();
            if (!leaving.get()) {
                throw new LabException("ZooKeeper has stopped, because it could not go on");
            }
        });
    }

    private static RunningZooKeeper start(int port) throws LabException {
        var address = new Address(InetAddress.getLoopbackAddress().getHostAddress(), port);
        try {
            return RunningZooKeeper.start(ZooKeeperSettings.alone(address, Path.of(Home.DATA), TICK_MILLIS));
        } catch (IOException e) {
            throw new LabException(e.getMessage(), e);
        }
    }

    private static void shutDown(RunningZooKeeper server, AtomicBoolean leaving) {
        leaving.set(true);
        server.close();
        log().info("Shut down cleanly");
    }

    /** No logger is kept in a static field, which would be made before {@code main} has turned the log on. */
    private static Logger log() {
        return LoggerFactory.getLogger(ZooKeeperMain.class);
    }
}
