package org.heapspy.model;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words that are common in the paths of requests. Any other word may be a token, since random letters can look like one. */
final class RouteWords {
    private static final Set<String> WORDS = Set.of("""
            about access account action activate activity actuator add address admin agent aggregate alert all analysis
            analytics and api app application approval approve archive article asset assign async attachment attribute
            audit auth author authorize backup balance bank basket batch bill billing blob blog board book booking
            branch browse bucket build bulk bundle by cache calendar call callback campaign cancel card cart catalog
            category change channel chart chat check checkout claim class clear client close cluster code collection
            comment company complete config confirm connect connection console contact content contract convert copy
            count coupon course create credit css csv current customer daily dashboard data database debug default
            delete delivery deploy detail device discount doc document download draft edit email employee endpoint
            engine enroll entity entry error event exchange execute export favicon feed fetch file filter find flight
            folder for forecast form full gateway generate get gif graph graphql group health healthcheck history home
            hook htm html http ico id image import inbox index info ingest insurance internal inventory invite invoice
            issue item job jpg js json jsp key label latest lead ledger line link list listener live load loan location
            log login logout lookup mail main manage manager map mapping market match me media member menu merchant
            message metadata metric migrate model monitor monthly my name new news node note notification notify oauth
            object offer open option order organization overview owner package page partner password patient pay payment
            pdf people permission pet photo ping pipeline plan platform player png policy poll pool portal post preview
            price print private process processor product profile project prometheus property proxy public publish
            purchase purge query question queue quote rate rating read reader ready receipt recommendation reconcile
            record refresh refund region register release reload remove render report repository request reservation
            reset resource rest result retry return review role room route rpc rule run sale save scan schedule schema
            score search seat send server service servlet session setting settle share shipment shipping shop shopping
            signin signup site soap socket source start stat state statement static status step stock stop storage store
            stream submit subscribe subscription summary supplier support svg swagger sync system table tag task tax
            team template tenant test thread ticket time token tool topic trace track trade transaction transfer trip
            txt type ui unsubscribe update upload user v validate vehicle vendor verify version video view visit wallet
            warehouse web webhook work worker workflow write writer xml you zip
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
