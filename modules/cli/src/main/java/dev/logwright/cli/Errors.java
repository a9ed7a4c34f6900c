package dev.logwright.cli;

import dev.logwright.course.catalog.CourseException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ends a command early into a message on standard error and an exit status. */
final class Errors {
    private Errors() {}

    static int wrongUsage(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("logwright: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See: " + command.getCommandSpec().qualifiedName() + " --help");
        err.flush();
        return ExitCode.USAGE;
    }

    static int failed(Exception failure, CommandLine command) {
        command.getOut().flush();
        PrintWriter err = command.getErr();
        err.println("logwright: " + describe(failure));
        if (System.getenv("LOGWRIGHT_DEBUG") != null) {
            failure.printStackTrace(err);
        }
        err.flush();
        return ExitCode.SOFTWARE;
    }

    private static String describe(Exception failure) {
        if (failure instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
            return describe(unchecked.getCause());
        }
        String message = Objects.toString(failure.getMessage(), failure.toString());
        // These name only the file; what is wrong with it is in their type.
        if (failure instanceof NoSuchFileException) {
            return message + ": no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
            return message + ": a file is in the way";
        }
        if (failure instanceof CommandFailure || failure instanceof CourseException || failure instanceof IOException) {
            return message;
        }
        return "internal error: " + failure + ". Set LOGWRIGHT_DEBUG=1 and run it again to see where.";
    }
}
