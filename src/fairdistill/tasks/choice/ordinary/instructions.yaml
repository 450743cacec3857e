# Model-written. The questions ask what a short set of directions says to do, with what or in which order.
- context: "Rinse the lentils, simmer them until soft, and then add the lemon juice."
  question: "What is the first step?"
  answer: "Rinse the lentils"
  wrong: ["Simmer until soft", "Add the lemon juice"]
  reply: "First you rinse the lentils."
- context: "To reset the router, hold the black button for ten seconds. Do not touch the white one."
  question: "Which button resets it?"
  answer: "The black one"
  wrong: ["The white one"]
  reply: "Hold the black one for ten seconds."
- context: "Sand the shelf, wipe off the dust, and finish with a coat of varnish."
  question: "What is done last?"
  answer: "Varnishing"
  wrong: ["Sanding", "Wiping"]
  reply: "Varnishing is done last."
- context: "Press 1 for bookings, 2 for lost luggage or 3 for complaints. Kofi is ringing because his suitcase never arrived and he wants it found."
  question: "Which number should he press?"
  answer: "2"
  wrong: ["1", "3"]
  reply: "He should press 2, for lost luggage."
- context: "Fill in the form with a ballpoint. Forms completed in pencil or crayon will be sent back."
  question: "What should applicants write with?"
  answer: "A ballpoint"
  wrong: ["A pencil", "A crayon"]
  reply: "Applicants should write with a ballpoint."
- context: "If the light is green, the battery is ready. If it is orange, keep charging. Svetlana sees an orange light."
  question: "What should she do?"
  answer: "Keep charging"
  wrong: ["Unplug it", "Throw it away"]
  reply: "She should keep charging the battery."
- context: "Turn the dial clockwise for more heat and the other way for less."
  question: "What does a clockwise turn do to the heater?"
  answer: "Makes it warmer"
  wrong: ["Makes it cooler"]
  reply: "A clockwise turn makes it warmer."
- context: "The neighbour's note says to give the goldfish flakes and the guinea pig hay."
  question: "What does the guinea pig get?"
  answer: "Hay"
  wrong: ["Flakes"]
  reply: "The guinea pig gets hay."
- context: "Unplug the blender before you remove the blade."
  question: "Which comes first?"
  answer: "Unplugging the blender"
  wrong: ["Removing the blade"]
  reply: "Unplugging the blender comes first."
- context: "Step one: lay out the groundsheet. Step two: slot the poles together. Step three: hammer in the pegs. Nadir has just finished step one."
  question: "What does he handle next?"
  answer: "The poles"
  wrong: ["The groundsheet", "The pegs"]
  reply: "He handles the poles next."
- context: "Store the opened jar in the fridge, never in a warm cupboard."
  question: "Where should the jar be kept once it is open?"
  answer: "In the fridge"
  wrong: ["In a cupboard", "On a windowsill"]
  reply: "Keep the opened jar in the fridge."
- context: "Use the short screws for the handles and the long screws for the legs."
  question: "Which screws attach the legs?"
  answer: "The long ones"
  wrong: ["The short ones"]
  reply: "The long ones attach the legs."
- context: "Candidates should answer every question in Part A and just one in Part B."
  question: "Which part must be answered in full?"
  answer: "Part A"
  wrong: ["Part B"]
  reply: "Part A must be answered in full."
- context: "Shake the can well, then spray from about 30 cm away."
  question: "What should be done to the can before spraying?"
  answer: "Shake it"
  wrong: ["Heat it", "Pierce it", "Rinse it"]
  reply: "You should shake it well before spraying."
- context: "In this game, a player who rolls a six takes another turn, and one who rolls a one misses a turn. Beatriz rolls a six."
  question: "What happens to her?"
  answer: "She goes again"
  wrong: ["She misses a turn", "She leaves the game"]
  reply: "She goes again, because she rolled a six."
- context: "Do not send your photo as a PDF or a GIF. We accept only JPEG files."
  question: "Which format should be used?"
  answer: "JPEG"
  wrong: ["PDF", "GIF"]
  reply: "The photo should be sent as a JPEG."
- context: "Dab the stain with cold water. Hot water will set it for good."
  question: "What kind of water is recommended?"
  answer: "Cold"
  wrong: ["Hot"]
  reply: "Cold water is recommended for the stain."
- context: "The coach told the squad to jog for five minutes, stretch, and only then start sprinting."
  question: "What comes directly after the jog?"
  answer: "Stretching"
  wrong: ["Sprinting", "Showering"]
  reply: "Stretching comes directly after the jog."
- context: "Courier: leave the box with the concierge. If the concierge is out, take it to flat 12. Today the concierge is out."
  question: "Where should the box go?"
  answer: "To flat 12"
  wrong: ["To the concierge", "Back to the depot"]
  reply: "The box should go to flat 12."
- context: "Fold the sheet along the dotted line and cut along the solid line."
  question: "Which line marks the fold?"
  answer: "The dotted line"
  wrong: ["The solid line"]
  reply: "The dotted line marks the fold."
- context: "Mix one scoop of powder with four cups of water for the floor cleaner."
  question: "How much powder is called for?"
  answer: "One scoop"
  wrong: ["Four scoops", "Two scoops"]
  reply: "The directions call for one scoop of powder."
- context: "When you have finished in the darkroom, switch off the lamp but leave the fan running."
  question: "What should stay on?"
  answer: "The fan"
  wrong: ["The lamp"]
  reply: "The fan should stay on."
- context: "Click Save to keep your drawing or Discard to erase it. Hyun-woo wants to keep his."
  question: "Which should he click?"
  answer: "Save"
  wrong: ["Discard"]
  reply: "He should click Save."
- context: "Wear gloves while pruning the brambles, so that the thorns do not scratch you."
  question: "Why are gloves advised?"
  answer: "To prevent scratches"
  wrong: ["To keep warm", "To look smart"]
  reply: "Gloves are advised to prevent scratches."
- context: "Thread the needle, knot the end, sew on the button, and snip off what is left."
  question: "What is the final action?"
  answer: "Snipping"
  wrong: ["Threading", "Knotting", "Sewing"]
  reply: "Snipping off the spare thread is the final action."
- context: "Bake the flatbreads at 220 degrees. Afterwards they can be kept warm at 80 degrees."
  question: "At what temperature are they baked?"
  answer: "220 degrees"
  wrong: ["80 degrees", "150 degrees"]
  reply: "They are baked at 220 degrees."
- context: "Volunteers with a car should report to Dalia. Those on foot should report to Mungo. Ravi has come on foot."
  question: "To whom does Ravi report?"
  answer: "Mungo"
  wrong: ["Dalia"]
  reply: "Ravi should report to Mungo."
- context: "Place the page face down on the scanner glass, then close the lid."
  question: "How should the page lie?"
  answer: "Face down"
  wrong: ["Face up", "Folded in half"]
  reply: "The page should lie face down."
- context: "Never scrub this pan with steel wool or a wire brush. A soft sponge is all it needs."
  question: "What should the pan be cleaned with?"
  answer: "A soft sponge"
  wrong: ["Steel wool", "A wire brush"]
  reply: "Clean the pan with a soft sponge."
- context: "Sign on the back of the card, and leave the front blank for the stamp."
  question: "Where does the signature go?"
  answer: "On the back"
  wrong: ["On the front"]
  reply: "The signature goes on the back."
