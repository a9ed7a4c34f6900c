package dev.logwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.course.BookCommand;
import dev.logwright.cli.course.CheckCommand;
import dev.logwright.cli.course.CourseCommand;
import dev.logwright.cli.course.DoctorCommand;
import dev.logwright.cli.course.HintCommand;
import dev.logwright.cli.course.ListCommand;
import dev.logwright.cli.course.Overview;
import dev.logwright.cli.course.ResetCommand;
import dev.logwright.cli.course.ShowCommand;
import dev.logwright.cli.course.SolutionCommand;
import dev.logwright.cli.course.WatchCommand;
import dev.logwright.cli.demo.DemoCommand;
import dev.logwright.cli.dumplog.DumpLogCommand;
import dev.logwright.cli.grade.AutograderCommand;
import dev.logwright.cli.grade.GradeCommand;
import dev.logwright.cli.grade.SubmitCommand;
import dev.logwright.cli.handout.HandoutCommand;
import dev.logwright.cli.handout.InstructorsOnly;
import dev.logwright.cli.handout.UpdateCommand;
import dev.logwright.cli.lab.LabCommand;
import dev.logwright.cli.quiz.QuizCommand;
import dev.logwright.cli.server.ServerCommand;
import dev.logwright.cli.sim.SimCommand;
import dev.logwright.cli.tools.configs.ConfigsCommand;
import dev.logwright.cli.tools.consume.ConsumeCommand;
import dev.logwright.cli.tools.groups.GroupsCommand;
import dev.logwright.cli.tools.mirror.MirrorCommand;
import dev.logwright.cli.tools.perf.PerfCommand;
import dev.logwright.cli.tools.produce.ProduceCommand;
import dev.logwright.cli.tools.reassign.ReassignCommand;
import dev.logwright.cli.tools.topics.TopicsCommand;
import dev.logwright.cli.zookeeper.ZooKeeperCommand;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The root command, and the list of all the others. */
@Command(
        name = "logwright",
        description = "A Kafka-compatible broker, and a course in which you write it.",
        synopsisSubcommandLabel = "[COMMAND]",
        commandListHeading = "%nCommands:%n",
        footer = "%nWith no command, it shows your progress and what to do next.")
public final class Logwright implements Runnable {
    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            ListCommand.class,
            ShowCommand.class,
            CheckCommand.class,
            WatchCommand.class,
            HintCommand.class,
            SolutionCommand.class,
            ResetCommand.class,
            QuizCommand.class,
            SimCommand.class,
            BookCommand.class,
            DoctorCommand.class,
            UpdateCommand.class,
            HandoutCommand.class,
            SubmitCommand.class,
            GradeCommand.class,
            AutograderCommand.class,
            CourseCommand.class,
            ServerCommand.class,
            ZooKeeperCommand.class,
            LabCommand.class,
            TopicsCommand.class,
            ProduceCommand.class,
            ConsumeCommand.class,
            GroupsCommand.class,
            ConfigsCommand.class,
            ReassignCommand.class,
            MirrorCommand.class,
            PerfCommand.class,
            DumpLogCommand.class,
            HelpCommand.class);

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private Logwright() {}

    public static void main(String[] args) {
        System.setOut(utf8(FileDescriptor.out));
        System.setErr(utf8(FileDescriptor.err));
        CommandLine command = commandLine(neededFor(args));
        int status = command.execute(args);
        command.getOut().flush();
        command.getErr().flush();
        System.exit(status);
    }

    /** Returns the whole command, ready to execute. A test can give it writers of its own. */
    public static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    private static CommandLine commandLine(List<Class<?>> subcommands) {
        var command = new CommandLine(new Logwright());
        // Given the bare class, picocli would skip its model transformer.
        subcommands.forEach(type -> command.addSubcommand(new CommandLine(type)));
        InstructorsOnly.applyTo(command);
        addHelpOption(command);
        return command.setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, args) -> Errors.wrongUsage(mistake))
                .setExecutionExceptionHandler((failure, failed, parsed) -> Errors.failed(failure, failed));
    }

    @Override
    public void run() {
        Overview.print(spec);
    }

    /** Reading every command's options takes longer than many a command does. Only help and mistakes need them all. */
    static List<Class<?>> neededFor(String... args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0
                    && command != HelpCommand.class
                    && command.getAnnotation(Command.class).name().equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static void addHelpOption(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.addOption(CommandLine.Model.OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help.")
                    .build());
        }
        command.getSubcommands().values().forEach(Logwright::addHelpOption);
    }

    private static PrintStream utf8(FileDescriptor stream) {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(stream)), true, UTF_8);
    }
}
