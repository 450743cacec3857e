# Model-written. The questions ask what a sign, a label or a short announcement tells its reader.
- context: "A sign on the bench reads: WET PAINT."
  question: "What should passers-by avoid doing?"
  answer: "Sitting on it"
  wrong: ["Looking at it", "Walking past it"]
  reply: "They should avoid sitting on it until the paint dries."
- context: "Notice at the till: Card payments only. We cannot take cash or cheques."
  question: "How can a customer pay?"
  answer: "By card"
  wrong: ["In cash", "By cheque"]
  reply: "A customer can pay by card."
- context: "Lift out of order. Please use the stairs."
  question: "How should visitors reach the upper floors?"
  answer: "By the stairs"
  wrong: ["By the lift"]
  reply: "Visitors should go up by the stairs."
- context: "LOST: grey parrot, answers to Pickle. If seen, please ring Mrs Adeyemi."
  question: "What is the bird's name?"
  answer: "Pickle"
  wrong: ["Adeyemi", "Grey"]
  reply: "The bird's name is Pickle."
- context: "Poolside rules: swimming caps are required, and goggles are optional."
  question: "What must every swimmer wear?"
  answer: "A cap"
  wrong: ["Goggles", "Flippers"]
  reply: "Every swimmer must wear a cap."
- context: "Attention, passengers: the flight to Accra will now board at gate 14 instead of gate 6."
  question: "Where should those passengers go?"
  answer: "Gate 14"
  wrong: ["Gate 6"]
  reply: "They should go to gate 14."
- context: "The label on the jumper says: Do not machine wash or dry clean. Wash by hand."
  question: "How should it be cleaned?"
  answer: "By hand"
  wrong: ["In a machine", "At a dry cleaner"]
  reply: "The jumper should be washed by hand."
- context: "Residents: the water will be off tomorrow while we replace a valve. Gas and electricity are not affected."
  question: "Which service will be interrupted?"
  answer: "Water"
  wrong: ["Gas", "Electricity"]
  reply: "The water will be off tomorrow."
- context: "Printed on the side of a crate: FRAGILE. GLASSWARE."
  question: "How should the porters handle it?"
  answer: "Gently"
  wrong: ["Roughly"]
  reply: "They should handle the crate gently."
- context: "Garden admission is $8 for visitors and free for members."
  question: "Who gets in without paying?"
  answer: "Members"
  wrong: ["Visitors"]
  reply: "Members get in without paying."
- context: "A card in the café window says: Dishwasher wanted, evenings. Ask inside for Marek."
  question: "Why was the card put up?"
  answer: "To hire someone"
  wrong: ["To sell furniture", "To announce a party"]
  reply: "The card was put up to hire someone."
- context: "Green bin: glass. Yellow bin: plastic. Brown bin: food scraps."
  question: "Where does an empty glass jar go?"
  answer: "The green bin"
  wrong: ["The yellow bin", "The brown bin"]
  reply: "The jar goes in the green bin."
- context: "Tonight's stargazing walk is called off because of thick fog. Refunds are available at the desk."
  question: "What caused the cancellation?"
  answer: "Thick fog"
  wrong: ["Low ticket sales", "A sick guide", "A fallen tree"]
  reply: "The walk was cancelled because of thick fog."
- context: "Quiet carriage. Reading and texting are welcome, but phone calls are not allowed."
  question: "What is forbidden here?"
  answer: "Phone calls"
  wrong: ["Reading", "Texting"]
  reply: "Phone calls are forbidden in this carriage."
- context: "FOR SALE: oak table, £45. The chairs in the photo are not included. Buyer collects."
  question: "What is being sold?"
  answer: "The table"
  wrong: ["The chairs"]
  reply: "Only the table is being sold."
- context: "An automatic reply says: I am on leave. For invoices write to Giulia, and for deliveries write to Hamid."
  question: "Who should be contacted about an invoice?"
  answer: "Giulia"
  wrong: ["Hamid"]
  reply: "You should write to Giulia about an invoice."
- context: "The door of the workshop has one word on it: PULL."
  question: "How does a person open it?"
  answer: "Draw it towards them"
  wrong: ["Shove it away", "Slide it sideways"]
  reply: "They should draw it towards them."
- context: "On the wrapper: Contains peanuts. Free from milk, egg and soy."
  question: "Someone with which allergy must avoid this snack?"
  answer: "Peanut"
  wrong: ["Milk", "Egg", "Soy"]
  reply: "Anyone with a peanut allergy must avoid it."
- context: "We have moved! After ten years on Quay Road, you can now find us on Tanner Street."
  question: "Where is the shop these days?"
  answer: "Tanner Street"
  wrong: ["Quay Road"]
  reply: "The shop is now on Tanner Street."
- context: "This bay is reserved for ambulances. Taxis and delivery vans will be towed."
  question: "Which vehicles may park in the bay?"
  answer: "Ambulances"
  wrong: ["Taxis", "Delivery vans"]
  reply: "Only ambulances may park there."
- context: "A board at the beach explains that a green flag means swimming is permitted and a red flag means stay out of the sea. The red flag is flying."
  question: "What should bathers do?"
  answer: "Stay on shore"
  wrong: ["Go for a swim"]
  reply: "Bathers should stay on shore while that flag flies."
- context: "Guests: our network is called Seaview, and its password is walnut42."
  question: "What should be typed into the password box?"
  answer: "walnut42"
  wrong: ["Seaview"]
  reply: "Type walnut42 into the password box."
- context: "If the fire bell sounds, gather on the tennis court. Do not wait in the lobby or the canteen."
  question: "Where is the assembly point?"
  answer: "The tennis court"
  wrong: ["The lobby", "The canteen"]
  reply: "The assembly point is the tennis court."
- context: "Chalked on the menu board: Lentil soup SOLD OUT. Pumpkin soup still available."
  question: "Which soup can be ordered?"
  answer: "Pumpkin"
  wrong: ["Lentil"]
  reply: "The pumpkin soup can still be ordered."
- context: "Please take off your shoes before stepping on the mats. Socks may stay on."
  question: "What are people asked to remove?"
  answer: "Their shoes"
  wrong: ["Their socks", "Their glasses"]
  reply: "People are asked to remove their shoes."
- context: "A message appears on the screen: Printer out of paper. Ink level is fine."
  question: "What needs to be refilled?"
  answer: "The paper"
  wrong: ["The ink"]
  reply: "The paper needs to be refilled."
- context: "The receipt says that hats and scarves may be returned, but earrings may not."
  question: "Which purchase cannot be taken back?"
  answer: "Earrings"
  wrong: ["Hats", "Scarves"]
  reply: "Earrings cannot be taken back."
- context: "A sign by the pond says: Bread harms our ducks. Please offer peas instead."
  question: "What may visitors feed the ducks?"
  answer: "Peas"
  wrong: ["Bread", "Chocolate"]
  reply: "Visitors may feed the ducks peas."
- context: "Blood donors needed this Saturday at the Riverside Hall. Afterwards, free sandwiches at the Corner Café."
  question: "Where do people go to donate?"
  answer: "The Riverside Hall"
  wrong: ["The Corner Café"]
  reply: "Donors should go to the Riverside Hall."
- context: "Stuck to the office fridge is a note: Anything without a name on it will be thrown out tonight."
  question: "How can Devika stop her lunch from being binned?"
  answer: "Label it"
  wrong: ["Freeze it", "Wrap it", "Stir it"]
  reply: "She should label it with her name."
