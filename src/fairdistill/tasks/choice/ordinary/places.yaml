# Model-written. The questions ask where something is, which way to go or what kind of place is described.
- context: "The pharmacy is on the ground floor, and the dental clinic is on the third."
  question: "Which is higher up in the building?"
  answer: "The dental clinic"
  wrong: ["The pharmacy"]
  reply: "The dental clinic is higher up."
- context: "At the fork, the left track leads to the waterfall and the right one to the campsite."
  question: "Which way should a hiker turn for the waterfall?"
  answer: "Left"
  wrong: ["Right"]
  reply: "The hiker should turn left for the waterfall."
- context: "Amadou carried the ladder out of the cellar and left it in the garage."
  question: "Where is the ladder now?"
  answer: "In the garage"
  wrong: ["In the cellar"]
  reply: "The ladder is now in the garage."
- context: "Yuki showed her boarding pass, went through security and watched the planes from her gate."
  question: "Where is she?"
  answer: "At an airport"
  wrong: ["At a harbour", "At a cinema", "At a stadium"]
  reply: "She is at an airport."
- context: "From the hostel it is 200 metres to the beach, 2 km to the castle and 15 km to the caves."
  question: "What is nearest to the hostel?"
  answer: "The beach"
  wrong: ["The castle", "The caves"]
  reply: "The beach is nearest, just 200 metres away."
- context: "Three shops stand in a row. The florist is at one end, the cobbler at the other, and the newsagent is between them."
  question: "Which shop is in the middle?"
  answer: "The newsagent"
  wrong: ["The florist", "The cobbler"]
  reply: "The newsagent is in the middle."
- context: "Rafaela lives in Porto and commutes to an office in Braga."
  question: "In which city is her home?"
  answer: "Porto"
  wrong: ["Braga"]
  reply: "Her home is in Porto."
- context: "The village of Elmby lies due north of the lake. Oren is standing on the lake shore."
  question: "In which direction must he walk to reach the village?"
  answer: "North"
  wrong: ["South", "East", "West"]
  reply: "He must walk north to reach the village."
- context: "Sheep were grazing behind the barn, hens scratched about the gate, and a tractor stood in the mud."
  question: "What sort of place is this?"
  answer: "A farm"
  wrong: ["A hotel", "An office"]
  reply: "This is a farm."
- context: "A mirror hangs on the wall, and directly under it stands a shoe rack."
  question: "Which of the two is closer to the ceiling?"
  answer: "The mirror"
  wrong: ["The shoe rack"]
  reply: "The mirror is closer to the ceiling."
- context: "The number 6 bus calls at Mill Lane, then Abbey Cross, and ends its run at Fox Green."
  question: "What is the final stop?"
  answer: "Fox Green"
  wrong: ["Mill Lane", "Abbey Cross"]
  reply: "The final stop is Fox Green."
- context: "Rice is in aisle 2, soap in aisle 5 and batteries in aisle 8."
  question: "Where should Tenzin look for soap?"
  answer: "Aisle 5"
  wrong: ["Aisle 2", "Aisle 8"]
  reply: "Tenzin should look in aisle 5."
- context: "Chiara waited on the balcony while the movers worked in the hallway."
  question: "Where did Chiara wait?"
  answer: "On the balcony"
  wrong: ["In the hallway", "On the stairs"]
  reply: "She waited on the balcony."
- context: "Bongani is on the ninth floor. His car is parked in the basement."
  question: "Which way must he take the lift to reach it?"
  answer: "Down"
  wrong: ["Up"]
  reply: "He must take the lift down to the basement."
- context: "In the queue at the post office, Leila is directly in front of Henrik."
  question: "Who is closer to the counter?"
  answer: "Leila"
  wrong: ["Henrik"]
  reply: "Leila is closer to the counter."
- context: "The trainers were not in the wardrobe, where Joaquín looked first. He finally found them under the bed."
  question: "Where had the trainers been?"
  answer: "Under the bed"
  wrong: ["In the wardrobe", "Behind the door"]
  reply: "The trainers had been under the bed."
- context: "The lights dimmed, the trailers began on the big screen, and Sunita passed the popcorn along."
  question: "Where is Sunita most likely to be?"
  answer: "At the cinema"
  wrong: ["At the dentist", "At the bank"]
  reply: "She is most likely at the cinema."
- context: "The cargo ship sailed from Mombasa and is bound for Muscat."
  question: "Which port did it leave?"
  answer: "Mombasa"
  wrong: ["Muscat"]
  reply: "The ship left from Mombasa."
- context: "The east wing houses the maps. The west wing houses the fossils. Maribel has come to see the fossils."
  question: "Which part of the building does she need?"
  answer: "The west wing"
  wrong: ["The east wing"]
  reply: "She needs the west wing."
- context: "Go past the fountain, cross the bridge, and you will find the ticket booth next to the carousel."
  question: "What is the ticket booth beside?"
  answer: "The carousel"
  wrong: ["The fountain", "The bridge"]
  reply: "The booth is beside the carousel."
- context: "Ewan put the ring in an envelope and locked the envelope inside the safe. The desk he left empty."
  question: "What must he open to get the ring back?"
  answer: "The safe"
  wrong: ["The desk"]
  reply: "He must open the safe to get the ring."
- context: "The bakery and the bookshop face each other from the two sides of Linden Street."
  question: "Where is the bookshop, as seen from the bakery?"
  answer: "Across the street"
  wrong: ["Next door", "Upstairs"]
  reply: "The bookshop is across the street."
- context: "Zainab's seat is by the window, and her brother's is on the aisle."
  question: "Where does Zainab sit?"
  answer: "By the window"
  wrong: ["On the aisle"]
  reply: "Zainab sits by the window."
- context: "The tour spends its first night in Cusco, its second in Puno and its third in Arequipa."
  question: "Where do the travellers sleep on the second night?"
  answer: "Puno"
  wrong: ["Cusco", "Arequipa", "Lima"]
  reply: "They sleep in Puno on the second night."
- context: "Nurses moved between the beds on the ward as a surgeon was called to the operating room."
  question: "What building is this?"
  answer: "A hospital"
  wrong: ["A factory", "A school", "A theatre"]
  reply: "This building is a hospital."
- context: "The ranger's hut is at the very top of the ridge, and the car park is at the bottom."
  question: "Which is at the greater height?"
  answer: "The hut"
  wrong: ["The car park"]
  reply: "The hut is at the greater height."
- context: "Anselm was walking east along the promenade. He then turned right around and went back the way he had come."
  question: "Which way is he heading now?"
  answer: "West"
  wrong: ["East", "North"]
  reply: "He is now heading west."
- context: "Plates go in the top cupboard, pans in the bottom cupboard and tins in the pantry."
  question: "Where does a clean plate belong?"
  answer: "The top cupboard"
  wrong: ["The bottom cupboard", "The pantry"]
  reply: "A clean plate belongs in the top cupboard."
- context: "Since rain was falling on the terrace, the guests took their plates into the conservatory and finished the meal there."
  question: "Where did the meal end?"
  answer: "In the conservatory"
  wrong: ["On the terrace"]
  reply: "The meal ended in the conservatory."
- context: "Malia's flat overlooks the harbour. From Viktor's you can see only the car wash."
  question: "Whose flat has a view of the harbour?"
  answer: "Malia's"
  wrong: ["Viktor's"]
  reply: "Malia's flat has the harbour view."
