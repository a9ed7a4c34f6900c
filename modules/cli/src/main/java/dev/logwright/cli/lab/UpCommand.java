package dev.logwright.cli.lab;

import dev.logwright.course.StudentBuild;
import dev.logwright.lab.cluster.Hosts;
import dev.logwright.lab.cluster.Lab;
import dev.logwright.lab.cluster.Orders;
import dev.logwright.lab.cluster.Plan;
import dev.logwright.lab.cluster.RunningLab;
import dev.logwright.lab.process.Classes;
import dev.logwright.lab.process.LabException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Brings a lab up. */
@Command(name = "up", description = "Start the lab. One that has run before keeps its data, port and settings.")
@SuppressWarnings("NullAway.Init")
final class UpCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private DirectoryOption directory;

    @Option(names = "--brokers", paramLabel = "N", description = "How many brokers. Default: 3.")
    private @Nullable Integer brokers;

    @Option(
            names = "--port",
            paramLabel = "P",
            description = "Broker 1's port. The lab stays within P..P+99. Default: 9092.")
    private @Nullable Integer port;

    @Option(names = "--set", paramLabel = "key=value", description = "A broker setting. With no value, forgets it.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--racks",
            paramLabel = "NAME",
            split = ",",
            description = "Racks to deal out to the brokers in turn, such as east,west.")
    private @Nullable List<String> racks;

    @Option(
            names = "--zookeeper",
            paramLabel = "HOSTS",
            description = "Use this ensemble, such as zk1:2181,zk2:2181/chroot, and start no ZooKeeper.")
    private @Nullable String zooKeeper;

    @Option(names = "--mine", description = "Run your passing exercises in place of the reference's classes.")
    private boolean mine;

    @Option(
            names = "--listen",
            paramLabel = "HOST",
            description = "Open the brokers, with no authentication, and the dashboard on this address."
                    + " 0.0.0.0 is all of this machine's.")
    private @Nullable String listen;

    @Option(
            names = "--advertise",
            paramLabel = "HOST",
            description = "With --listen, the name or address that clients are told. Default: where the lab listens.")
    private @Nullable String advertise;

    @Option(names = "--detach", description = "Return once clients can connect, and leave the lab running.")
    private boolean detach;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        Lab lab = directory.lab();
        lab.requireDown();
        Plan plan = amend(lab.plan());
        plan.check().forEach(this::warn);
        List<String> rehearsal = List.of(spec.root().userObject().getClass().getName(), "lab", "up", "--help");
        var orders = new Orders(plan, hosts(), mine ? studentClasses(out) : Classes.INHERITED, rehearsal);

        RunningLab running = lab.up(orders, out::println);
        if (detach) {
            running.detach();
        } else {
            Runtime.getRuntime().addShutdownHook(new Thread(running::stop, "shutdown"));
        }
        out.println("The lab is up in " + lab.path());
        plan.settings().forEach((key, value) -> out.println("  with " + key + "=" + value));
        StatusTable.print(running.atStart(), out);
        out.println("The instructor's link, which can break the cluster from the dashboard:");
        out.println("  " + running.atStart().instructor());
        out.println(detach ? "To stop it: " + directory.commandFor("down") : "Ctrl-C stops it, and keeps its data.");
        if (!detach) {
            running.awaitEnd();
        }
        return ExitCode.OK;
    }

    private Plan amend(Plan remembered) {
        Plan plan = remembered.withSettings(settings);
        plan = brokers == null ? plan : plan.withBrokers(brokers);
        plan = port == null ? plan : plan.withPort(port);
        plan = racks == null ? plan : plan.withRacks(racks);
        return zooKeeper == null ? plan : plan.withZooKeeper(zooKeeper);
    }

    private Hosts hosts() throws LabException {
        if (listen == null) {
            if (advertise != null) {
                throw new ParameterException(spec.commandLine(), "--advertise needs --listen");
            }
            return Hosts.LOOPBACK;
        }
        Hosts hosts = Hosts.listeningOn(listen);
        warn("the brokers' ports have no authentication and no encryption. Anyone who can reach them on "
                + hosts.bound() + " can read, write and delete every topic. Anyone who can reach the dashboard can"
                + " read every record there too");
        if (advertise != null) {
            return hosts.advertising(advertise);
        }
        if (!hosts.advertised().equals(hosts.bound())) {
            warn("clients are told to connect to " + hosts.advertised() + ". If they cannot reach that, name another"
                    + " with --advertise. This machine has " + String.join(", ", Hosts.addresses()));
        }
        return hosts;
    }

    /** Compiles the exercises that pass, and lists them. */
    static Classes studentClasses(PrintWriter out) {
        StudentBuild build = StudentBuild.compile();
        out.println(
                build.included().isEmpty()
                        ? "None of your exercises passes yet, so the lab runs the reference alone."
                        : "Your classes, in place of the reference's:");
        build.included().forEach(yours -> out.println("  " + yours.id() + " (" + yours.className() + ")"));
        build.leftOut().stream()
                .filter(other -> !other.reason().equals("is not started"))
                .forEach(other -> out.println("Left out: " + other.id() + " " + other.reason()));
        return Classes.of(build);
    }

    private void warn(String warning) {
        spec.commandLine().getErr().println("warning: " + warning);
    }
}
