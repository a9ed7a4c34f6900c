package dev.logwright.cli.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.lab.DirectoryOption;
import dev.logwright.coordination.zookeeper.real.Clients;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one of the {@link Shell}'s commands, or those on standard input. */
@Command(
        name = "shell",
        description = "Look at the nodes in ZooKeeper. It changes nothing.",
        footerHeading = "%nCommands:%n",
        footer = Shell.HELP)
@SuppressWarnings("NullAway.Init")
final class ShellCommand implements Callable<Integer> {
    private static final int SESSION_MILLIS = 30_000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--zookeeper",
            paramLabel = "HOSTS",
            description = "The ensemble, as in zookeeper.connect: host:2181,host:2181/chroot. Default: the lab's.")
    private @Nullable String hosts;

    @Mixin
    private DirectoryOption directory;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long to wait for it. Default: 10.")
    private int timeoutSeconds = 10;

    @Parameters(
            arity = "0..2",
            paramLabel = "COMMAND [PATH]",
            hideParamSyntax = true,
            description = "With none, commands are read from standard input.")
    private List<String> words = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (timeoutSeconds < 1) {
            throw new ParameterException(spec.commandLine(), "--timeout must be at least 1");
        }
        ConnectString ensemble = ensemble();
        try (CuratorFramework client = Clients.newClient(ensemble, SESSION_MILLIS)) {
            client.start();
            if (!client.blockUntilConnected(timeoutSeconds, TimeUnit.SECONDS)) {
                throw new CommandFailure("ZooKeeper at " + ensemble.hosts() + " gave no answer within " + timeoutSeconds
                        + " s. Is it running, with most of its ensemble?");
            }
            var shell = new Shell(client, ensemble, spec.commandLine().getOut());
            if (words.isEmpty()) {
                return converse(shell);
            }
            shell.run(String.join(" ", words));
            return ExitCode.OK;
        }
    }

    /** A person may mistype and go on. A script's mistakes show in the exit status. */
    @SuppressWarnings("SystemConsoleNull")
    private int converse(Shell shell) throws IOException {
        boolean typed = System.console() != null;
        PrintWriter out = spec.commandLine().getOut();
        var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        int status = ExitCode.OK;
        while (true) {
            out.print(typed ? "zookeeper> " : "");
            out.flush();
            String line = in.readLine();
            if (line == null || line.strip().matches("quit|exit")) {
                return typed ? ExitCode.OK : status;
            }
            try {
                shell.run(line);
            } catch (CommandFailure e) {
                spec.commandLine().getErr().println(e.getMessage());
                status = ExitCode.SOFTWARE;
            }
        }
    }

    private ConnectString ensemble() throws InterruptedException {
        try {
            return ConnectString.parse(hosts != null ? hosts : labsEnsemble());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--zookeeper: " + e.getMessage(), e);
        }
    }

    private String labsEnsemble() throws InterruptedException {
        String remedy = "Name an ensemble with --zookeeper HOSTS.";
        try {
            String ensemble = directory.lab().status().zookeeper();
            if (ensemble == null) {
                throw new CommandFailure("the lab runs without ZooKeeper. " + remedy);
            }
            return ensemble;
        } catch (IOException e) {
            throw new CommandFailure(e.getMessage() + System.lineSeparator() + remedy, e);
        }
    }
}
