package dev.logwright.lab.process;

import dev.logwright.lab.probe.ProbeLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One life of a broker in a child JVM. {@link BrokerMain} is the other end. */
public final class BrokerProcess extends NodeProcess {
    static final String CUT = "cut";
    static final String ZOOKEEPER = "zookeeper";
    static final String VIEW = "view";
    static final String PROBE = "probe";
    static final String HAND_OVER = "hand-over";

    /** Several brokers share one laptop. */
    private static final List<String> JVM_OPTIONS =
            List.of("-Xms64m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");

    /** What a broker believes: who is the controller, and which brokers are running. */
    public record View(int controller, List<Integer> brokers) {}

    private final ProbeLine probe = new ProbeLine(question -> ask(PROBE + " " + question));

    private BrokerProcess(String name, Home home, List<String> command) throws IOException {
        super(name, home, command);
        passNoticesTo(probe::onNotice);
    }

    /**
     * Starts a broker and returns at once.
     *
     * @param name what messages call it
     * @param settings all but {@code log.dirs}, which is {@link Home#data}
     */
    public static BrokerProcess launch(String name, Home home, Map<String, String> settings, Classes classes)
            throws IOException {
        return launch(name, home, settings, classes, 0);
    }

    /** As the other {@code launch}, with the port on loopback through which the broker is to reach ZooKeeper. */
    public static BrokerProcess launch(
            String name, Home home, Map<String, String> settings, Classes classes, int relayPort) throws IOException {
        var all = new TreeMap<>(settings);
        all.put("log.dirs", Home.DATA);
        List<String> arguments = new ArrayList<>(List.of(Integer.toString(relayPort)));
        all.forEach((key, value) -> arguments.add(key + "=" + value));
        List<String> options = new ArrayList<>(JVM_OPTIONS);
        options.addAll(CompilerFlags.read());
        options.addAll(ClassArchive.OF_THIS_JVM.jvmOptions(classes));
        return new BrokerProcess(name, home, classes.command(options, BrokerMain.class, arguments));
    }

    /** Says what the broker cannot reach from now on: the brokers on some ports, and perhaps ZooKeeper. */
    public CompletableFuture<?> cutOff(Collection<Integer> ports, boolean zooKeeper) {
        List<String> words = new ArrayList<>(List.of(CUT));
        ports.forEach(port -> words.add(port.toString()));
        if (zooKeeper) {
            words.add(ZOOKEEPER);
        }
        return ask(String.join(" ", words));
    }

    /** Gives nothing if the broker is too busy to say, or is paused. */
    public CompletableFuture<Optional<View>> view() {
        return ask(VIEW).thenApply(answer -> {
            if (answer.isEmpty()) {
                return Optional.empty();
            }
            List<Integer> ids =
                    Stream.of(answer.split(" ", -1)).map(Integer::valueOf).toList();
            return Optional.of(new View(ids.get(0), ids.subList(1, ids.size())));
        });
    }

    /** Returns the way to look inside the broker, once it is ready. */
    public ProbeLine probe() {
        return probe;
    }

    /** Has the broker hand over what it leads, and then shut down. */
    @Override
    public boolean stop() {
        var unused = ask(HAND_OVER);
        return super.stop();
    }
}
