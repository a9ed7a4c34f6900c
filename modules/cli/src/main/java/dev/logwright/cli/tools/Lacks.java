package dev.logwright.cli.tools;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.Stream;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Flags that Kafka's script has and this tool does not. Whoever copies one from a tutorial is told why. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Lacks.All.class)
public @interface Lacks {
    String[] flags();

    String because();

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface All {
        Lacks[] value();
    }

    /** Gives a command a hidden option for each flag that it lacks, which fails as soon as it is read. */
    final class Refuser implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            for (Class<?> type = command.userObject().getClass(); type != null; type = type.getSuperclass()) {
                for (Lacks lacks : type.getAnnotationsByType(Lacks.class)) {
                    Stream.of(lacks.flags())
                            .filter(flag -> command.findOption(flag) == null)
                            .forEach(flag -> command.addOption(refusal(flag, lacks.because())));
                }
            }
            return command;
        }

        private static OptionSpec refusal(String flag, String reason) {
            return OptionSpec.builder(flag)
                    .hidden(true)
                    .parameterConsumer((arguments, option, command) -> {
                        throw new ParameterException(
                                command.commandLine(), "Kafka's " + flag + " is not supported: " + reason + ".");
                    })
                    .build();
        }
    }
}
