package dev.logwright.cli.course;

import dev.logwright.cli.sim.HuntCommand;
import picocli.CommandLine.Command;

/** Groups the commands for authors. */
@Command(
        name = "course",
        description = "Generate and prove the exercises (for authors).",
        subcommands = {GenerateCommand.class, ProveCommand.class, HuntCommand.class})
public final class CourseCommand {}
