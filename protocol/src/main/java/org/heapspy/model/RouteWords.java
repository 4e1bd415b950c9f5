package org.heapspy.model;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words that are common in the paths of requests. Any other word may be a token, since random letters can look like one. */
final class RouteWords {
    private static final Set<String> WORDS = Set.of("""
            about account action activate activity actuator add address admin agent aggregate alert all analytics and
            api app application approve archive article asset async attachment audit auth author authorize balance
            basket batch bill billing blob blog board book booking browse bucket build bulk by cache calendar call
            callback campaign cancel card cart catalog category change channel chart chat check checkout class client
            cluster code collection comment company complete config confirm connect connection console contact content
            contract convert count course create css csv customer daily dashboard data database default delete delivery
            deploy detail device doc document download draft edit email employee engine entity entry error event execute
            export favicon feed fetch file filter find folder for form full gateway generate get gif graph graphql group
            health healthcheck history home hook htm html http ico id image import inbox index info internal inventory
            invite invoice issue item job jpg js json jsp key label latest lead link list listener live load location
            log login logout lookup mail main manage manager map me media member menu message metadata metric model
            monitor monthly my name new news node note notification notify oauth object offer order organization
            overview owner page partner password patient payment pdf people permission pet photo ping pipeline plan
            player png policy poll pool portal post preview price print private process processor product profile
            project prometheus property proxy public publish purchase query queue quote rate read reader ready
            recommendation record refresh refund register release remove render report repository request reservation
            reset resource rest result review role route rpc rule run sale save scan schedule schema search send server
            service servlet session setting share shipment shop signin signup site soap socket start stat state static
            status stock stop storage store stream submit subscribe subscription summary support svg swagger sync system
            table tag task team template tenant test thread ticket token topic track trade transaction transfer txt type
            ui unsubscribe update upload user v validate vendor verify version video view wallet web webhook worker
            workflow write writer xml you zip
            """.split("\\s", 0));

    private RouteWords() {}

    /** In any case, and in the singular or the plural. */
    static boolean contains(String letters) {
        String word = letters.toLowerCase(Locale.ROOT);
        return Stream.of(
                        word, word.replaceFirst("s$", ""), word.replaceFirst("es$", ""), word.replaceFirst("ies$", "y"))
                .anyMatch(WORDS::contains);
    }
}
