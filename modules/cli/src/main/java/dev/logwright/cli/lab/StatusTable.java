package dev.logwright.cli.lab;

import dev.logwright.lab.cluster.LabStatus;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;

/** A lab's status, for people. */
final class StatusTable {
    private static final String ROW = "  %-8s%-7s%-9s%s%n";

    private StatusTable() {}

    static void print(LabStatus status, PrintWriter out) {
        out.println("Clients connect to " + status.bootstrap());
        out.printf(Locale.ROOT, ROW, "broker", "port", "pid", "state");
        for (LabStatus.Broker broker : status.brokers()) {
            out.printf(
                    Locale.ROOT, ROW, broker.id(), broker.port(), Objects.toString(broker.pid(), "-"), broker.state());
        }
        for (LabStatus.Broker broker : status.brokers()) {
            if (broker.state() == LabStatus.State.CRASHED) {
                out.println("Broker " + broker.id() + " ended by itself. To see why, read broker-" + broker.id()
                        + "/process.log in the lab's directory.");
            }
        }
    }
}
