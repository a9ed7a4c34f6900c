package dev.logwright.wire;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reflection says of a Java record. It is asked once for each class and not once for each version, because it
 * parses the annotations anew every time, and a broker plans every message before it starts to serve.
 *
 * @param nullable those of the components that are {@code @Nullable}
 */
record Declaration(List<RecordComponent> components, List<RecordComponent> nullable, Constructor<?> constructor) {
    private static final ClassValue<Declaration> KNOWN = new ClassValue<>() {
        @Override
        protected Declaration computeValue(Class<?> type) {
            return read(type);
        }
    };

    static Declaration of(Class<?> type) {
        return KNOWN.get(type);
    }

    private static Declaration read(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<RecordComponent> nullable = components.stream()
                .filter(component -> component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .toList();
        Class<?>[] parameters =
                components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return new Declaration(components, nullable, constructor);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every record has a canonical constructor", e);
        }
    }
}
