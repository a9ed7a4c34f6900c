package dev.logwright.lab.process;

import dev.logwright.runtime.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** One life of a broker in a child JVM. To restart it, launch another in the same home. */
public final class BrokerProcess implements AutoCloseable {
    /** Long, because a broker that crashed checks its logs before it serves. */
    public static final Duration START_PATIENCE = Duration.ofMinutes(2);

    /** The longest that a broker takes to end, once it is asked to or its parent has died. */
    public static final Duration STOP_PATIENCE = BrokerMain.SHUTDOWN_GRACE.plusSeconds(5);

    /** Relative to the home, so that a comma in the home's path is not read as a list of directories. */
    private static final String DATA = "data";

    /** Several brokers share one laptop. */
    private static final List<String> JVM_OPTIONS =
            List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");

    private final ChildJvm jvm;

    private BrokerProcess(ChildJvm jvm) {
        this.jvm = jvm;
    }

    /**
     * Starts a broker and returns at once.
     *
     * @param name what messages call it
     * @param settings all but {@code log.dirs}, which is {@link #dataDirectory}
     */
    public static BrokerProcess launch(String name, Home home, Map<String, String> settings, Classes classes)
            throws IOException {
        var all = new TreeMap<>(settings);
        all.put("log.dirs", DATA);
        List<String> arguments = all.entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .toList();
        List<String> command = classes.command(JVM_OPTIONS, BrokerMain.class, arguments);
        return new BrokerProcess(ChildJvm.launch(
                name,
                home,
                command,
                line -> LoggerFactory.getLogger(BrokerProcess.class).warn("The JVM of {} said: {}", name, line)));
    }

    public static Path dataDirectory(Home home) {
        return home.directory().resolve(DATA);
    }

    /** Returns the broker's address once clients can connect, or throws the reason why they never will. */
    public Address awaitReady() throws LabException, InterruptedException {
        return Address.parse(jvm.awaitReady(START_PATIENCE));
    }

    public boolean isReady() {
        return jvm.isReady();
    }

    public Process process() {
        return jvm.process();
    }

    /** Returns a sentence that points to the broker's log. */
    public String seeLog() {
        return jvm.seeLog();
    }

    /** Shuts the broker down, and tells whether that went cleanly. It is gone either way. */
    public boolean stop() {
        return jvm.stop(STOP_PATIENCE);
    }

    /** Ends the broker with no warning, as {@code kill -9} does, and waits until it is gone. */
    public void kill() {
        jvm.kill();
    }

    /** Kills the broker, if it still runs. */
    @Override
    public void close() {
        kill();
    }
}
