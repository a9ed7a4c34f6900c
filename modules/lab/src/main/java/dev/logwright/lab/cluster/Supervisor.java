package dev.logwright.lab.cluster;

import dev.logwright.lab.dashboard.Dashboard;
import dev.logwright.lab.process.ClassArchive;
import dev.logwright.lab.process.NodeProcess;
import dev.logwright.lab.process.Parent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The process that owns a lab's cluster. Its argument is the lab's directory, and its parent sends the {@link Orders}. */
final class Supervisor {
    /** Time for the brokers to stop, and then ZooKeeper. */
    static final Duration SHUTDOWN_GRACE = NodeProcess.STOP_PATIENCE.multipliedBy(2);

    private final LabDirectory directory;
    private final Orders orders;
    private final Plan plan;
    private final Parent parent;
    private final Ports ports;
    private final LocalCluster cluster;
    private final CountDownLatch dismissed = new CountDownLatch(1);
    private volatile @Nullable Dashboard dashboard;

    private Supervisor(LabDirectory directory, Orders orders, Parent parent) throws IOException {
        this.directory = directory;
        this.orders = orders;
        this.plan = orders.plan();
        this.parent = parent;
        this.ports = new Ports(plan);
        this.cluster = new LocalCluster(directory, orders, ports);
        cluster.listen(this::announce);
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
        Dashboard served = dashboard;
        LabStatus status = cluster.status();
        return served == null ? status : status.withDashboard(served.url(), served.instructorUrl());
    }

    /** Returns a sentence that says what happened. */
    String apply(Action action, String id) throws IOException, InterruptedException {
        return cluster.apply(action, id);
    }

    /** Returns a sentence that says what happened. */
    String add() throws IOException, InterruptedException {
        return cluster.add();
    }

    /** Has the process exit, which stops the cluster. */
    void dismiss() {
        dismissed.countDown();
    }

    private void run() throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::shutDown, "shutdown"));
        Contact contact = ControlServer.start(this, ports.take());
        Json.save(directory.contactFile(), Contact.FORMAT, contact);
        log("Supervising as pid " + contact.pid() + ", on port " + contact.port() + ".");
        startCluster();
        dashboard = Dashboard.serve(cluster);
        parent.ready(status().toJson());
        if (orders.suitsArchive() && ClassArchive.OF_THIS_JVM.isWanted()) {
            Archiver.start(directory.homesUpTo(plan.brokers()), orders.rehearsal());
        }
        dismissed.await();
    }

    /** A port that was in use, or a ZooKeeper that was a mistake, must not be what the lab remembers. */
    private void startCluster() throws IOException, InterruptedException {
        boolean isNew = !directory.hasData();
        try {
            if (directory.planFile().load().standalone() && !plan.standalone()) {
                // The broker that ran alone must be the one to found the cluster, and after that it cannot go back.
                cluster.startUpTo(1, Supervisor::log);
                directory.planFile().save(plan.withBrokers(1));
            }
            cluster.startUpTo(plan.brokers(), Supervisor::log);
        } catch (IOException e) {
            if (isNew) {
                directory.deleteData();
            }
            throw e;
        }
        directory.planFile().save(plan);
    }

    private void shutDown() {
        Dashboard served = dashboard;
        if (served != null) {
            // First, so that no button starts what is being stopped, and the traffic's consumers can leave their group.
            served.close();
        }
        cluster.close();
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
