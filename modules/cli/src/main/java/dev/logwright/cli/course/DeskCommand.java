package dev.logwright.cli.course;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that works at the {@link Desk}. */
abstract class DeskCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    /** Returns false when the thing checked or attempted failed, and the output already says so. */
    abstract boolean run(Desk desk) throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        return run(Desk.open(spec)) ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
