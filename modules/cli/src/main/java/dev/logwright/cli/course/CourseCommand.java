package dev.logwright.cli.course;

import picocli.CommandLine.Command;

/** Groups the commands for authors. */
@Command(
        name = "course",
        description = "Generate and prove the exercises (for authors).",
        subcommands = {GenerateCommand.class, ProveCommand.class})
public final class CourseCommand {}
