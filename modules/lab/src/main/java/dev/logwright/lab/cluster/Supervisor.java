package dev.logwright.lab.cluster;

import dev.logwright.lab.cluster.LabStatus.State;
import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.LabException;
import dev.logwright.lab.process.Parent;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** The process that owns a lab's brokers. Its argument is the lab's directory, and its parent sends the {@link Orders}. */
final class Supervisor {
    static final Duration SHUTDOWN_GRACE = BrokerProcess.STOP_PATIENCE.plusSeconds(5);

    private final LabDirectory directory;
    private final Orders orders;
    private final Parent parent;
    private final SortedMap<Integer, SupervisedBroker> brokers = new TreeMap<>();
    private final CountDownLatch dismissed = new CountDownLatch(1);

    private Supervisor(LabDirectory directory, Orders orders, Parent parent) {
        this.directory = directory;
        this.orders = orders;
        this.parent = parent;
        for (int id = 1; id <= orders.plan().brokers(); id++) {
            brokers.put(id, new SupervisedBroker(id, directory.broker(id), orders, this::announce));
        }
    }

    public static void main(String[] args) {
        var directory = new LabDirectory(Path.of(args[0]));
        Parent.serve(alreadyUp(directory), parent -> {
            // First of all, because from now on the lock vouches for this file.
            Files.deleteIfExists(directory.contactFile());
            Orders orders = Json.read(parent.orders(), Orders.class);
            parent.stopWithParent(SHUTDOWN_GRACE);
            new Supervisor(directory, orders, parent).run();
        });
    }

    static String alreadyUp(LabDirectory directory) {
        return "a lab is already running in " + directory.path()
                + ". See it with `lab status`, end it with `lab down`, or choose another --dir and --port.";
    }

    LabStatus status() {
        List<LabStatus.Broker> all =
                brokers.values().stream().map(SupervisedBroker::status).toList();
        String bootstrap = all.stream()
                .map(broker -> new Address(orders.hosts().advertised(), broker.port()).toString())
                .collect(Collectors.joining(","));
        List<Long> pids = new ArrayList<>(List.of(ProcessHandle.current().pid()));
        all.stream().map(LabStatus.Broker::pid).filter(Objects::nonNull).forEach(pids::add);
        // A broker that runs alone is its own controller.
        Integer controller = all.get(0).state() == State.RUNNING ? all.get(0).id() : null;
        return new LabStatus(bootstrap, null, null, controller, pids, all);
    }

    /** Returns a sentence that says what happened. */
    String apply(BrokerAction action, int id) throws IOException, InterruptedException {
        SupervisedBroker broker = brokers.get(id);
        if (broker == null) {
            throw new LabException("this lab has no broker " + id + ". Its brokers are " + brokers.keySet() + ".");
        }
        String outcome = switch (action) {
            case KILL -> broker.kill();
            case STOP -> broker.stop();
            case START -> broker.start();
        };
        announce(outcome);
        return outcome;
    }

    /** Has the process exit, which stops the brokers. */
    void dismiss() {
        dismissed.countDown();
    }

    private void run() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::shutDown, "shutdown"));
        Contact contact = ControlServer.start(this, orders.plan());
        Json.save(directory.contactFile(), contact);
        log("Supervising as pid " + contact.pid() + ", on port " + contact.port() + ".");
        for (SupervisedBroker broker : brokers.values()) {
            log(broker.start());
        }
        // Only now, so that a port that was in use is not the one that the lab remembers.
        directory.save(orders.plan());
        parent.ready(status().toJson());
        dismissed.await();
    }

    private void shutDown() {
        brokers.values().forEach(SupervisedBroker::retire);
        try {
            Files.deleteIfExists(directory.contactFile());
        } catch (IOException e) {
            log("Cannot delete the contact file, which is harmless: " + e);
        }
        log("The lab is down.");
    }

    private void announce(String sentence) {
        log(sentence);
        parent.news(sentence);
    }

    /** No logger is kept in a static field, which would be made before {@code main} has turned the log on. */
    private static void log(String sentence) {
        LoggerFactory.getLogger(Supervisor.class).info(sentence);
    }
}
