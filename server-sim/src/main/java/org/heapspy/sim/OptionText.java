package org.heapspy.sim;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.model.Bytes;
import org.heapspy.sim.collector.CollectorKind;

/** Parses the options that the user typed. Each error message lists the valid choices. */
final class OptionText {
    private final Map<SimOption, String> values = new EnumMap<>(SimOption.class);

    OptionText(CollectorKind collector, List<String> parts) {
        List<SimOption> valid = Arrays.stream(SimOption.values())
                .filter(option -> option.appliesTo(collector))
                .toList();
        for (String part : parts) {
            String[] pair = part.split("=", 2);
            SimOption option = valid.stream()
                    .filter(each -> pair.length == 2 && SimSettings.nameOf(each).equals(pair[0].strip()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "'" + part + "' is not an option of " + SimSettings.nameOf(collector) + ". Choose from: "
                                    + valid.stream().map(SimOption::usage).collect(Collectors.joining(", ")) + "."));
            values.put(option, pair[1].strip());
        }
    }

    static <E extends Enum<E>> E choice(List<E> kinds, String what, String name) {
        return kinds.stream()
                .filter(kind -> SimSettings.nameOf(kind).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no " + what + " '" + name + "'. Choose from: "
                        + kinds.stream().map(SimSettings::nameOf).collect(Collectors.joining(", ")) + "."));
    }

    <E extends Enum<E>> E choice(SimOption option, E otherwise) {
        return choice(
                List.of(otherwise.getDeclaringClass().getEnumConstants()),
                SimSettings.nameOf(option),
                values.getOrDefault(option, SimSettings.nameOf(otherwise)));
    }

    Set<SimOption> given() {
        return values.keySet();
    }

    Optional<String> text(SimOption option) {
        return Optional.ofNullable(values.get(option));
    }

    boolean isOn(SimOption option, boolean otherwise) {
        return switch (values.getOrDefault(option, otherwise ? "on" : "off")) {
            case "on" -> true;
            case "off" -> false;
            default -> throw invalidOption(option, "on or off");
        };
    }

    long size(SimOption option, long otherwise, long least, long most) {
        long bytes = Bytes.parse(values.getOrDefault(option, Long.toString(otherwise)))
                .orElse(-1);
        if (bytes < least || bytes > most) {
            throw invalidOption(
                    option,
                    "a size from " + Bytes.text(least) + " to " + Bytes.text(most) + ", in bytes or with k, m or g");
        }
        return bytes;
    }

    long number(SimOption option, long otherwise, long least, long most) {
        String valid = "a whole number" + (most == Long.MAX_VALUE ? "" : " from " + least + " to " + most);
        try {
            long number = Long.parseLong(values.getOrDefault(option, Long.toString(otherwise)));
            if (number < least || number > most) {
                throw invalidOption(option, valid);
            }
            return number;
        } catch (NumberFormatException e) {
            throw invalidOption(option, valid);
        }
    }

    IllegalArgumentException invalidOption(SimOption option, String valid) {
        return new IllegalArgumentException(
                SimSettings.nameOf(option) + " must be " + valid + ", not '" + values.get(option) + "'.");
    }
}
