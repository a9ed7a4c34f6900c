package dev.logwright.lab.process;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One life of a ZooKeeper server in a child JVM, on loopback. {@link ZooKeeperMain} is the other end. */
public final class ZooKeeperProcess extends NodeProcess {
    /** It does so little that the optimising compiler would never pay for itself. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms16m", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError");

    private ZooKeeperProcess(Home home, List<String> command) throws IOException {
        super("ZooKeeper", home, command);
    }

    /**
     * Starts ZooKeeper and returns at once.
     *
     * @param port where clients connect, to a {@link Relay} that holds their bytes during a pause
     * @param innerPort where the server itself listens
     */
    public static ZooKeeperProcess launch(Home home, int port, int innerPort) throws IOException {
        List<String> ports = List.of(Integer.toString(port), Integer.toString(innerPort));
        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.addAll(ClassArchive.OF_THIS_JVM.jvmOptions(Classes.INHERITED));
        return new ZooKeeperProcess(home, Classes.INHERITED.command(options, ZooKeeperMain.class, ports));
    }
}
