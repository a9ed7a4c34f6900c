package dev.logwright.cli.lab;

import dev.logwright.cli.CommandFailure;
import dev.logwright.lab.cluster.BrokerAction;
import dev.logwright.lab.cluster.Lab;
import dev.logwright.lab.cluster.LabStatus;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The lab's commands. */
@Command(name = "lab", description = "Run a broker on this machine, and break it.", subcommands = UpCommand.class)
public final class LabCommand {
    private static final String ID = "The broker's number.";

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Command(description = "Show the lab's address and its brokers. Fails if no lab is running.")
    void status(@Mixin DirectoryOption directory, @Option(names = "--json", description = "Print JSON.") boolean json)
            throws IOException, InterruptedException {
        LabStatus status = directory.lab().status();
        if (json) {
            out().println(status.toJson());
        } else {
            StatusTable.print(status, out());
        }
    }

    @Command(description = "End a broker with no warning, as kill -9 does.")
    void kill(@Mixin DirectoryOption directory, @Parameters(paramLabel = "ID", description = ID) String id)
            throws IOException, InterruptedException {
        out().println(directory.lab().apply(BrokerAction.KILL, brokerNumber(id)));
    }

    @Command(description = "Shut a broker down cleanly.")
    void stop(@Mixin DirectoryOption directory, @Parameters(paramLabel = "ID", description = ID) String id)
            throws IOException, InterruptedException {
        out().println(directory.lab().apply(BrokerAction.STOP, brokerNumber(id)));
    }

    @Command(description = "Start a broker again, on its data.")
    void start(@Mixin DirectoryOption directory, @Parameters(paramLabel = "ID", description = ID) String id)
            throws IOException, InterruptedException {
        out().println(directory.lab().apply(BrokerAction.START, brokerNumber(id)));
    }

    @Command(description = "Stop the whole lab, and keep its data.")
    void down(@Mixin DirectoryOption directory) throws IOException, InterruptedException {
        Lab lab = directory.lab();
        out().println((lab.down() ? "The lab is down. Its data stays in " : "No lab is running in ") + lab.path());
    }

    @Command(description = "Stop the whole lab, and delete its data and settings.")
    void reset(@Mixin DirectoryOption directory) throws IOException, InterruptedException {
        Lab lab = directory.lab();
        out().println((lab.reset() ? "Deleted the lab in " : "There is no lab to delete in ") + lab.path());
    }

    private int brokerNumber(String id) {
        if (id.equals("zookeeper")) {
            throw new CommandFailure("a lab of one broker has no ZooKeeper.");
        }
        if (!id.matches("[0-9]{1,9}")) {
            throw new ParameterException(
                    spec.commandLine(), "ID must be a broker's number, such as 1, not '" + id + "'");
        }
        return Integer.parseInt(id);
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
